import traceback

import pytest

from rollbook_server.store.url import Address, Login, parse_url


def test_a_sentinel_url_names_its_hosts_service_and_both_logins():
    url = parse_url(" rediss+sentinel://gm:p%2Fw@a.test,[::1]:7/games/2?sentinel_password=s+t@u\n")
    assert (url.kind, url.service) == ("sentinel", "games")
    assert url.addresses == (Address("a.test", 26379), Address("::1", 7))
    assert url.login == Login("gm", "p/w", 2, {})
    assert url.sentinel_login == Login(None, "s+t@u", 0, {})
    assert "p/w" not in repr(url)


def test_a_unix_url_names_a_path():
    url = parse_url("unix://:pw@/run/my%20redis@1.sock?db=4")
    assert (url.addresses, url.login) == ((Address("/run/my redis@1.sock", 0),), Login(None, "pw", 4))


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        (":hunter2@localhost", "starts with"),
        ("http://:hunter2@localhost", "starts with"),
        ("redis://gm:hunter2", "port"),
        ("redis://:hunter2@", "needs a host"),
        ("redis://:hunter2@a..b", "needs a host"),
        ("redis://:hunter2@" + "a" * 64, "needs a host"),
        ("redis://:hunter2@localhost:70000", "port"),
        ("redis://gm:12/hunter2@localhost", "%2F"),
        ("redis://gm:12?hunter2@localhost", "%3F"),
        ("redis://gm:12#hunter2@localhost", "%23"),
        ("redis://:hunter2@a,b", "several hosts"),
        ("redis://localhost/hunter2", "a number"),
        ("redis://localhost?password=hunter2", "unknown option"),
        ("redis://:hunter2@localhost?ssl_ca_certs=ca.pem", "unknown option"),
        ("rediss://:hunter2@localhost?ssl_ca_certs=absent.pem", "ssl_ca_certs cannot be read"),
        ("rediss://localhost?ssl_check_hostname=hunter2", "true or false"),
        ("redis+sentinel://:hunter2@localhost", "service"),
        ("redis+cluster://:hunter2@localhost/1", "database 0"),
        ("unix://:hunter2@redis.sock", "full path"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, cause):
    with pytest.raises(ValueError, match=cause) as refusal:
        parse_url(url)
    assert "hunter2" not in "".join(traceback.format_exception(refusal.value))
