# `docker compose up -d`, then `docker compose logs rollbook` for the host's link. See docs/operations.md.
name: rollbook

services:
  rollbook:
    build: .
    init: true
    restart: unless-stopped
    ports:
      # With a domain, others come in through Caddy alone.
      - "${ROLLBOOK_DOMAIN:+127.0.0.1:}${ROLLBOOK_PORT:-8765}:8765"
    environment:
      ROLLBOOK_REDIS: redis://redis:6379
      ROLLBOOK_PUBLIC_URL: ${ROLLBOOK_PUBLIC_URL:-${ROLLBOOK_DOMAIN:+https://}${ROLLBOOK_DOMAIN:-http://localhost:${ROLLBOOK_PORT:-8765}}}
      # Docker picks Caddy's address from these.
      ROLLBOOK_TRUSTED_PROXY: ${ROLLBOOK_TRUSTED_PROXY:-${ROLLBOOK_DOMAIN:+10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}}
      # These are passed on from the shell or from .env, if they are set there.
      ROLLBOOK_HOST_KEY:
      ROLLBOOK_WORKERS:
      ROLLBOOK_ALLOW_ORIGIN:
      ROLLBOOK_COMMANDS_PER_SECOND:
      ROLLBOOK_LOG_FORMAT:
    volumes:
      - server-data:/data
    networks: [default, store]
    depends_on:
      redis:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -m, rollbook_server.health]
      interval: 10s
      timeout: 5s
      start_period: 40s
    stop_grace_period: 15s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  redis:
    image: redis:7.4-alpine
    restart: unless-stopped
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --maxmemory-policy, noeviction, --save, ""]
    volumes:
      - redis-data:/data
    networks: [store]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -qx PONG"]
      interval: 5s
      timeout: 3s
      start_period: 60s

  caddy:
    profiles: [https]
    image: caddy:2-alpine
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      ROLLBOOK_DOMAIN: ${ROLLBOOK_DOMAIN:-localhost}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy-data:/data
    depends_on: [rollbook]

networks:
  store:
    internal: true

volumes:
  server-data:
  redis-data:
  caddy-data:
