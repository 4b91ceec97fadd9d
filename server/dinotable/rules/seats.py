"""Taking, changing and giving up seats. Seats stay in the order in which they were taken."""

from dinotable.rules import flow
from dinotable.rules.commands import Sender
from dinotable.rules.draft import Draft, new_id
from dinotable.rules.events import (
    PlayerJoined,
    PlayerResumed,
    PlayerUpdated,
    SocketFound,
    TokenRevoked,
)
from dinotable.rules.names import clean_name, same_name
from dinotable.rules.state import RoomState, Seat
from dinotable_protocol.base import Level
from dinotable_protocol.commands import Join, TakeSeat, UpdatePlayer
from dinotable_protocol.errors import Refusal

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


def require_unrevoked(state: RoomState, sender: Sender) -> None:
    if sender.token_hash in state.revoked:
        raise Refusal("bad_token", "key: the host has removed the player who had it")


def join(draft: Draft, command: Join, sender: Sender) -> None:
    seat = seat_with_token(draft.state, sender.token_hash)
    if seat:
        # The client is repeating a join whose welcome it did not get.
        _give_seat(draft, seat, sender)
        return
    require_unrevoked(draft.state, sender)
    draft.require_phase("join", "lobby", "over")
    name = free_name(draft.state, command.name)
    require_free_seat(draft)
    seat = Seat(
        new_id(draft.context.rng),
        name,
        draft.state.free_color,
        adult=bool(command.adult),
        token_hash=sender.token_hash,
        socket=sender.socket,
    )
    draft.add(PlayerJoined(seat))


def add_bot(draft: Draft, level: Level) -> None:
    draft.require_phase("add_bot", "lobby", "over")
    require_free_seat(draft)
    color = draft.state.free_color
    name = next(name for name in BOT_NAMES if not _seat_named(draft.state, name))
    draft.add(PlayerJoined(Seat(new_id(draft.context.rng), name, color, bot=level)))


def remove_player(draft: Draft, player: str) -> None:
    seat = find_seat(draft.state, player)
    if seat.token_hash:
        draft.add(TokenRevoked(seat.token_hash))
    flow.leave(draft, player)


def resume(draft: Draft, sender: Sender) -> None:
    seat = seat_with_token(draft.state, sender.token_hash)
    if not seat:
        raise Refusal("bad_token", "no seat in this room has that token")
    _give_seat(draft, seat, sender)


def take_seat(draft: Draft, command: TakeSeat, sender: Sender) -> None:
    state = draft.state
    require_unrevoked(state, sender)
    own = seat_with_token(state, sender.token_hash)
    seat = own if command.player is None else find_seat(state, command.player)
    if state.request_with_key(sender.token_hash) and not (seat and seat.open):
        raise Refusal("wrong_phase", "the request with that key is still waiting")
    if seat is None:
        raise Refusal("bad_move", "no seat and no request has that key")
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
    name = None if command.name is None else free_name(state, command.name, but_for=player)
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


def free_name(state: RoomState, typed: str, but_for: str | None = None) -> str:
    name = clean_name(typed)
    owner = _seat_named(state, name)
    if owner and owner.player != but_for:
        why = f"player {owner.player} already has that name"
        raise Refusal("name_taken", why, owner=owner.player)
    return name


def has_free_seat(draft: Draft) -> bool:
    return len(draft.state.seats) + len(draft.state.reservations) < draft.game.info.max_players


def require_free_seat(draft: Draft) -> None:
    if not has_free_seat(draft):
        most, game = draft.game.info.max_players, draft.state.settings.game
        raise Refusal("room_full", f"all {most} seats of {game} are taken")
