"""Who the people in a race are and what they ride, from their profile."""

from components.track import Track
from game.base import tuning
from game.career.rules import career_rules
from game.race.setup import RaceSetup
from game.saves.store import Store


def usual_setup(track: Track, store: Store, players: int = 1) -> RaceSetup:
    return RaceSetup(
        track,
        difficulty=store.settings.difficulty,
        handling=store.settings.handling,
        players=players,
        player_names=tuple(player_name(store, seat, players) for seat in range(players)),
        player_liveries=tuple(player_livery(store, seat) for seat in range(players)),
        bike_name=chosen_bike(store),
        mods=store.settings.mods,
    )


def player_name(store: Store, seat: int = 0, players: int = 1) -> str:
    return (store.settings.name if seat == 0 else "") or ("You" if players == 1 else f"Player {seat + 1}")


def player_livery(store: Store, seat: int = 0) -> int:
    rules, saved = career_rules(), store.profile.career.livery
    chosen = dict(zip(rules.former_liveries, rules.liveries, strict=False)).get(saved, saved)
    return list(dict.fromkeys((chosen, *rules.liveries)))[seat]


def owned_bikes(store: Store) -> list[str]:
    return [name for name in career_rules().bike_prices if name in store.profile.career.bikes]


def chosen_bike(store: Store) -> str:
    """The one for races outside the career."""
    bike = store.settings.bike
    return bike if bike in owned_bikes(store) or tuning.is_offered(f"bikes/{bike}") else "stock"
