"""Judging a game with the game type's bot, on nothing but what the judge is shown."""

import asyncio
from contextlib import aclosing

from warlog_client.bot import LocalRules, was_restored
from warlog_client.client import Client
from warlog_client.errors import ProblemError
from warlog_engine.judging import Question
from warlog_engine.told import GameChanged, GameView, QuestionView, TurnResolved
from warlog_events.record import recast

_OVERTAKEN = ("stale_turn", "stale_request", "unknown_request", "unknown_question", "game_over")
"""Another judge, or the default, came first. If the question is still open, a push follows."""


async def judge(client: Client, game: str, *, seed: str | None = None) -> None:
    """Rule and vote for the client's office until the game is over.

    The game type must be installed here.
    """
    local = LocalRules(client, game, seed)
    decided: set[str] = set()
    async with aclosing(client.updates(game)) as updates:
        async for update in updates:
            if not isinstance(update, TurnResolved | GameChanged):
                continue
            view = update.view
            # An id is free for a new question once its old one is closed.
            decided &= {question.id for question in view.questions}
            if was_restored(update):
                decided.clear()
            if isinstance(update, GameChanged):
                decided -= {ruling.question for ruling in update.rulings}
            for question in view.questions:
                is_ours = view.office in question.offices and question.id not in decided
                if is_ours and await _decide(client, local, view, question):
                    decided.add(question.id)


async def _decide(client: Client, local: LocalRules, view: GameView, asked: QuestionView) -> bool:
    rules, shapes = await local.in_turn(view.turn)
    question = Question(
        asked.id,
        asked.kind,
        asked.text,
        recast(asked.default, shapes.decision),
        [recast(choice, shapes.decision) for choice in asked.choices],
        asked.details,
        due_at_ms=asked.deadline_ms,
        holds_turn=asked.holds_turn,
        by_vote=asked.by_vote,
        offices=asked.offices,
    )
    dice = local.dice.apart(f"turn {view.turn} question {asked.id}")
    state = recast(view.state, shapes.view)
    decision, reason = await asyncio.to_thread(rules.judge_bot, state, question, dice)
    try:
        if asked.by_vote:
            await client.vote(view.game, view.turn, asked.id, decision, reason)
        else:
            await client.rule(view.game, view.turn, decision, reason, question=asked.id)
    except ProblemError as problem:
        if problem.code not in _OVERTAKEN:
            raise
        return False
    return True
