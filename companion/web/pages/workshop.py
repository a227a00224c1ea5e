"""An Operator's pages: the workshop, the shop and the league. Every Operator has their own at once."""

from collections.abc import Sequence
from functools import partial

from companion.play.blogbots.front_page import LeagueFrontPage
from companion.play.blogbots.shop import SHELVES, Shop
from companion.play.blogbots.workshop_visit import Meter, WorkshopVisit
from companion.play.menu_item import MenuItem
from companion.play.station import Station
from companion.web.pages.form import Form, Look, asking, menu, whole_number
from companion.web.pages.script import ScriptPages
from companion.web.pages.seat import rules_page

PIN_ADVICE = "With a PIN of 4 to 7 digits, the umpire's own screen asks for it before it shows your script."


def _meters(form: Form, meters: Sequence[Meter]) -> None:
    for meter in meters:
        is_over = meter.used > meter.most
        label = f"{meter.label}, over" if is_over else meter.label
        look = Look.FAULT if is_over else Look.PLAIN
        form.gauge(label, f"{meter.used} of {meter.most}", meter.used / max(meter.most, 1), look)


class WorkshopPages:
    def __init__(self, station: Station, operator: str) -> None:
        self._front_page = LeagueFrontPage(station.open_league, station.luck)
        self._visit = WorkshopVisit(station.open_league, operator)

    def front(self, form: Form) -> None:
        visit = self._visit
        me = visit.me
        form.title = me.bot
        form.aside = visit.purse
        league = visit.open_league.league
        news = f" {self._front_page.news[0]} is announced." if league.fixture else ""
        form.words(f"{league.name}, week {league.week}.{news}", aside=me.readiness)
        _meters(form, visit.meters())
        form.words(visit.warning() or visit.margin, Look.WARNING if visit.warning() else Look.MUTED)
        pages = [
            form.to("Buy parts", partial(self._shelves, Shop(visit))),
            form.to("Script", ScriptPages(visit).lines),
            form.to("Build a design", menu("Build a design", lambda: visit.builds)),
            form.to("The league", self._standings),
        ]
        form.buttons([*pages, visit.tune_up, visit.repair_all], 2)
        form.buttons([self._front_page.advance(me.name)], main=True)
        for heading, rows, spare in (("Fitted", visit.fitted, False), ("In the bin", visit.spares, True)):
            form.words(heading if rows else "", Look.HEADING)
            form.buttons(
                form.to(
                    row.label, partial(self._part, place, spare), f"{row.detail}. Condition {row.condition}"
                )
                for place, row in enumerate(rows)
            )
        undo = MenuItem("Undo", visit.undo, visit.last_change) if visit.can_undo else None
        form.buttons([undo, form.to("More", self._more)])

    def _part(self, place: int, spare: bool, form: Form) -> None:
        visit = self._visit
        rows = visit.spares if spare else visit.fitted
        if place >= len(rows):
            form.title = "That part has gone"
            return
        row = rows[place]
        me = visit.me

        def correct(typed: str) -> None:
            to = whole_number(typed)
            visit.choice("", lambda shop: shop.set_condition(place, to, spare), offered_to=me).act()

        form.title = row.label
        form.words(row.about)
        form.gauge("Condition", str(row.condition), row.condition / 100)
        form.buttons(
            map(form.then_back, visit.spare_choices(place) if spare else visit.fitted_choices(place))
        )
        form.buttons(
            [form.to("Set its condition", asking("Condition", "", correct, digits=True), "A correction")]
        )

    def _shelves(self, shop: Shop, form: Form) -> None:
        def look_at(name: str) -> None:
            shop.pick(name)
            form.go(partial(self._buying, shop))

        form.title = "The shop"
        form.aside = self._visit.purse
        form.buttons([MenuItem(shelf, partial(shop.go_to, shelf)) for shelf in SHELVES], 3, chosen=shop.shelf)
        form.buttons(MenuItem(name, partial(look_at, name), detail) for name, detail in shop.stock)

    def _buying(self, shop: Shop, form: Form) -> None:
        form.title = shop.part.label
        form.aside = self._visit.purse
        form.words(shop.about, Look.PLAIN)
        _meters(form, self._visit.meters(shop.after))
        form.words(shop.warning, Look.WARNING)
        for dial in shop.dials:
            form.dial(dial, shop.figures[dial.key], partial(shop.set, dial.key))
        form.buttons(map(form.then_back, shop.choices), main=True)

    def _standings(self, form: Form) -> None:
        headline, lines = self._front_page.news
        form.title = self._visit.open_league.league.name
        for row in self._front_page.standings:
            form.words(row.title, Look.HEADING, row.readiness)
            form.words(row.detail)
        form.words(headline, Look.HEADING)
        for line in lines:
            form.words(line)

    def _more(self, form: Form) -> None:
        visit = self._visit
        me = visit.me

        def name_bot(typed: str) -> None:
            visit.do(lambda shop: shop.name_bot(typed))

        def rename(typed: str) -> None:
            visit.change(lambda league: league.rename(visit.me.name, typed))

        def set_money(typed: str) -> None:
            visit.do(lambda shop: shop.set_money(whole_number(typed)))

        pin = asking("PIN", "", visit.set_pin, f"{PIN_ADVICE} Leave it empty for none.", digits=True)
        form.title = me.name
        form.buttons(
            [
                form.to("Name the bot", asking("The bot's name", me.bot, name_bot), me.bot),
                form.to("Rename the Operator", asking("The Operator's name", me.name, rename), me.name),
                form.to(
                    "Change the PIN" if me.pin else "Set a PIN", pin, "It guards your script on the umpire"
                ),
                form.to("Set the money", asking("Money", "", set_money, digits=True), "A correction"),
                *visit.sponsor,
                form.to("Rules", partial(rules_page, visit.open_league.game)),
            ]
        )
