"""Asking about the game as it stands in the story just before an entry, as a form that edits it must."""

from attrs import field, frozen

from rollbook_domain.engine.commands import GM, Query, query, read_query
from rollbook_domain.engine.scene import Scene
from rollbook_domain.engine.state import fold
from rollbook_domain.history.preview import Preview
from rollbook_domain.history.story import Story
from rollbook_domain.views.log_queries import ReadView
from rollbook_domain.views.projection import ViewProjection
from rollbook_events.bounds import Id, Seq
from rollbook_events.plain import JsonMap
from rollbook_events.refusal import Refusal


@query("as_of", GM)
@frozen
class AsOf(Query):
    """Answer the query `name` against the story, as it now stands, just `before` an entry.

    It may be `view`, with no arguments, or any query about the game, such as `attack.odds`.
    """

    before: Seq
    name: Id
    args: JsonMap = field(factory=dict)

    def answer(self, scene: Scene) -> JsonMap:
        question, commit = (
            read_query(scene.game.system, "gm", self.name, self.args),
            scene.past.commit(self.before),
        )
        place = ((commit.is_game and Story(scene).current(commit)) or commit).place
        scene.past.after(place[0] - 1)  # the checkpoint must come before that place
        earlier = (each for each in scene.past.story(scene.table.struck) if each.place < place)
        then = scene.state._replace(game=fold(scene.past.checkpoint.game, earlier))
        if question == ReadView():
            return ViewProjection(then).view(scene.author.viewer)
        if not isinstance(question, Query) or isinstance(question, AsOf | Preview):
            raise Refusal(
                "invalid", f"as_of cannot answer {self.name}, which is about the log rather than the game"
            )
        return question.answer(Scene(then, scene.author))
