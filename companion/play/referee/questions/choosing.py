"""Choosing one of some options: a decision, a close call, or a ruling that the players have reopened."""

from dataclasses import dataclass, replace

from companion.core.asks import Choose
from companion.play.referee.prompts import Prompt, PromptKind
from companion.play.referee.questions.question import Question


@dataclass
class Choosing(Question):
    """Offers each legal option as a button."""

    ask: Choose

    def prompt(self) -> Prompt:
        ask = self.ask
        barred = tuple(
            self.offer_option(option, overruled=True) for option in ask.options if not option.legal
        )
        legal = tuple(
            self.offer_option(option, overruled=self.match.overruling and option is not ask.legal[0])
            for option in ask.legal
        )
        prompt = Prompt(
            kind=PromptKind.CLOSE if ask.close else PromptKind.CHOOSE,
            title=ask.title,
            seat=ask.seat,
            headline="Too close to call" if ask.close else "",
            detail="" if ask.close and len(legal) > 2 else ask.detail,
            verdict="close" if ask.close else None,
            choices=legal,
            overrules=barred,
            why=ask.why,
            guides=(*ask.shapes, *ask.legal[0].shapes),
        )
        if not self.match.overruling:
            return prompt
        return replace(
            prompt,
            kind=PromptKind.OVERRULE,
            headline="Overrule",
            detail="",
            choices=legal + barred,
            overrules=(),
        )
