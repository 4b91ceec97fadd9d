"""Taking, changing and giving up seats. Seats stay in the order in which they were taken."""

from typing import get_args

from dinotable.rules import flow
from dinotable.rules.commands import Sender
from dinotable.rules.draft import Draft, new_id
from dinotable.rules.events import PlayerJoined, PlayerResumed, PlayerUpdated, SocketFound
from dinotable.rules.names import clean_name, same_name
from dinotable.rules.state import RoomState, Seat
from dinotable_protocol.base import Color, Level
from dinotable_protocol.commands import Join, TakeSeat, UpdatePlayer
from dinotable_protocol.errors import Refusal

COLORS: tuple[Color, ...] = get_args(Color)
BOT_NAMES = ("Robo", "Bip", "Tiko", "Zuzu", "Momo", "Gizmo")


def seat_with_token(state: RoomState, token_hash: str | None) -> Seat | None:
    return next((s for s in state.seats if not s.bot and s.token_hash == token_hash), None)


def seat_held_by(state: RoomState, sender: Sender) -> Seat | None:
    """Return the sender's seat, or None if it was removed or a newer socket has taken it."""
    seat = state.seat(sender.player)
    return seat if seat and seat.socket == sender.socket else None


def find_seat(state: RoomState, player: str) -> Seat:
    seat = state.seat(player)
    if seat is None:
        raise Refusal("bad_move", f"there is no player {player!r} in this room")
    return seat


def join(draft: Draft, command: Join, sender: Sender) -> None:
    seat = seat_with_token(draft.state, sender.token_hash)
    if seat:
        # The client is repeating a join whose welcome it did not get.
        _give_seat(draft, seat, sender)
        return
    draft.require_phase("join", "lobby", "over")
    name = _free_name(draft.state, command.name)
    seat = Seat(
        new_id(draft.context.rng),
        name,
        _color_of_new_seat(draft),
        adult=bool(command.adult),
        token_hash=sender.token_hash,
        socket=sender.socket,
    )
    draft.add(PlayerJoined(seat))


def add_bot(draft: Draft, level: Level) -> None:
    draft.require_phase("add_bot", "lobby", "over")
    color = _color_of_new_seat(draft)
    name = next(name for name in BOT_NAMES if not _seat_named(draft.state, name))
    draft.add(PlayerJoined(Seat(new_id(draft.context.rng), name, color, bot=level)))


def resume(draft: Draft, sender: Sender) -> None:
    seat = seat_with_token(draft.state, sender.token_hash)
    if not seat:
        raise Refusal("bad_token", "no seat in this room has that token")
    _give_seat(draft, seat, sender)


def take_seat(draft: Draft, command: TakeSeat, sender: Sender) -> None:
    seat = find_seat(draft.state, command.player)
    own = seat_with_token(draft.state, sender.token_hash)
    if own and own is not seat:
        raise Refusal("bad_move", "key: it is already the token of another seat")
    if not own and not seat.open:
        raise Refusal("bad_move", f"the host has not opened the seat of player {seat.player}")
    _give_seat(draft, seat, sender)


def find_socket(draft: Draft, seat: Seat) -> None:
    if seat.away:
        _give_seat(draft, seat, Sender(socket=seat.socket, token_hash=seat.token_hash))
    else:
        draft.add(SocketFound(seat.player))


def open_seat(draft: Draft, player: str) -> None:
    seat = find_seat(draft.state, player)
    if not seat.away:
        raise Refusal("bad_move", f"player {player} is not away")
    draft.add(PlayerUpdated(player, seat.name, seat.color, seat.adult, True, seat.head_start))


def update_player(draft: Draft, command: UpdatePlayer, player: str) -> None:
    state = draft.state
    draft.require_phase("update_player", "lobby", "over")
    name = None if command.name is None else _free_name(state, command.name, but_for=player)
    seat = find_seat(state, player)
    color = command.color or seat.color
    if any(other.color == color for other in state.seats if other is not seat):
        raise Refusal("bad_move", f"another player has the color {color}")
    adult = seat.adult if command.adult is None else command.adult
    head_start = seat.head_start if command.head_start is None else command.head_start
    draft.add(PlayerUpdated(player, name or seat.name, color, adult, seat.open, head_start))


def _give_seat(draft: Draft, seat: Seat, sender: Sender) -> None:
    assert sender.socket is not None
    assert sender.token_hash is not None
    draft.add(PlayerResumed(seat.player, sender.socket, sender.token_hash))
    flow.follow_return(draft)


def _seat_named(state: RoomState, name: str) -> Seat | None:
    return next((seat for seat in state.seats if same_name(seat.name, name)), None)


def _free_name(state: RoomState, typed: str, but_for: str | None = None) -> str:
    name = clean_name(typed)
    owner = _seat_named(state, name)
    if owner and owner.player != but_for:
        raise Refusal("name_taken", f"player {owner.player} already has that name")
    return name


def _color_of_new_seat(draft: Draft) -> Color:
    """Raises a Refusal if there is no seat left."""
    state, most = draft.state, draft.game.info.max_players
    if len(state.seats) >= most:
        raise Refusal("room_full", f"all {most} seats of {state.settings.game} are taken")
    return next(color for color in COLORS if all(seat.color != color for seat in state.seats))
