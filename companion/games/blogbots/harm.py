"""Damage, scratches and statuses."""

from companion.games.blogbots.bout import FOR_GOOD, Bot, Bout, Fitted

FLIPPED_TURNS, SCORCHED_TIMES = 3, 5


def hurt(bout: Bout, bot: Bot, part: Fitted, points: int, by: Bot | None = None) -> None:
    """`by` gets it on its tally."""
    _strip(bout, bot, part, 2 * points if bout.sudden_death else points, by)


def _strip(bout: Bout, bot: Bot, part: Fitted, points: int, by: Bot | None) -> None:
    points = points // 2 if part.mod == "Resilient" else 2 * points if part.mod == "Fragile" else points
    lost = min(points, part.condition)
    if not lost:
        return
    is_system, was_live = part is not bot.engine and part is not bot.chassis, part.now
    passes_on = is_system and bot.mound
    part.condition -= lost
    bot.damaged = True
    bout.tell("harm", bot, number=lost, thing=part.name)
    if is_system and was_live and not part.now:
        bout.tell("dead", bot, thing=part.name)
    if by and not (by.house or bot.house):
        by.tally += lost
    if passes_on:
        _strip(bout, bot, bot.chassis, lost, by)
    if bot.loose and part is not bot.engine:
        _strip(bout, bot, bot.engine, (lost + 1) // 2, by)


def scratch(bout: Bout, bot: Bot, times: int = 1, by: Bot | None = None) -> None:
    burnt = bot.scorched and bout.house.scorch == "x5"
    hurt(bout, bot, bot.front, times * SCORCHED_TIMES if burnt else times, by)


def flip(bout: Bout, bot: Bot) -> None:
    if bot.flipped or bot.mound or bot.safe_turn == bout.turn:
        bout.tell("still over" if bot.flipped else "stays up", bot)
    else:
        bot.flipped = FLIPPED_TURNS
        bout.tell("flipped", bot)


def right(bout: Bout, bot: Bot, thing: str = "") -> None:
    bot.flipped = 0
    bot.safe_turn = bout.turn + 1 if bout.house.flip_recovery == "on" else 0
    bout.tell("rights" if thing else "recovers", bot, thing=thing)


def scorch(bout: Bout, bot: Bot) -> None:
    if not bot.scorched:
        bot.scorched = True
        bout.tell("status", bot, thing="Scorched")


def loosen(bout: Bout, bot: Bot) -> None:
    if not bot.loose:
        bot.loose = True
        bout.tell("status", bot, thing="Loose")


def scramble(bout: Bout, bot: Bot, turns: int = FOR_GOOD) -> None:
    """A second dose lasts longer, and does not shuffle again."""
    if not bot.scrambled:
        bot.order = bout.chance.shuffled(bot.order)
        bout.tell("status", bot, thing="Scrambled")
    if bot.scrambled != FOR_GOOD:
        bot.scrambled = turns
