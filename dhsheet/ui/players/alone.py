"""The players' window as a program of its own."""

from dhsheet.campaign.campaign import Campaign
from dhsheet.services.session import Session
from dhsheet.ui.app import make_application
from dhsheet.ui.appearance import appearance
from dhsheet.ui.players.window import PlayersWindow
from dhsheet.user.preferences import Preferences


def run_players(campaign: Campaign, no_display: str) -> int:
    application, preferences = make_application(no_display), Preferences.load()
    appearance.apply(preferences.theme, preferences.text_size)
    session = Session(campaign, reader=True)
    window = PlayersWindow(session)
    window.show()
    session.follow()
    return application.exec()
