import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dinotable.*;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/** Plays one game on quicktype's classes: java Bot SOCKET NAME. It prints the winners. */
public class Bot implements WebSocket.Listener {
    private final ObjectMapper json =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    private final BlockingQueue<String> inbox = new LinkedBlockingQueue<>();
    private final StringBuilder arriving = new StringBuilder();
    private WebSocket socket;
    private String me;
    private String lastChance = "";

    public static void main(String[] arguments) throws Exception {
        new Bot().play(URI.create(arguments[0]), arguments[1]);
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean isLast) {
        arriving.append(part);
        if (isLast) {
            inbox.add(arriving.toString());
            arriving.setLength(0);
        }
        from.request(1);
        return null;
    }

    private void play(URI url, String name) throws Exception {
        socket = HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(url, this).join();
        send(CommandType.JOIN, null, join -> join.setName(name));
        while (true) {
            JsonNode tree = json.readTree(inbox.take());
            if (!isKnown(tree.get("type").asText())) {
                take(json.treeToValue(tree, UnknownEvent.class).getState());
                continue;
            }
            ServerMessage message = json.treeToValue(tree, ServerMessage.class);
            switch (message.getType()) {
                case PING -> send(CommandType.PONG, null, pong -> pong.setNonce(message.getNonce()));
                case WELCOME -> me = message.getPlayer();
                case ERROR -> {
                    if (message.getCode().equals("bad_message")) {
                        throw new IllegalStateException(message.getMessage());
                    }
                }
                case GAME_OVER -> {
                    System.out.println(String.join(",", message.getWinners()));
                    socket.sendClose(WebSocket.NORMAL_CLOSURE, "").join();
                    return;
                }
                default -> {}
            }
            take(message.getState());
        }
    }

    private static boolean isKnown(String type) {
        return Arrays.stream(ServerMessageType.values()).anyMatch(t -> t.toValue().equals(type));
    }

    private void take(State state) throws IOException {
        if (state == null) return;
        String chance = state.getStep() + " " + state.getPlayers().size();
        boolean isMyTurn = state.getTurn() == null || state.getTurn().equals(me);
        if (!chance.equals(lastChance) && isMyTurn) move(state);
        lastChance = chance;
    }

    private void move(State state) throws IOException {
        var game = state.getGame();
        String step = state.getStep();
        switch (state.getPhase()) {
            case "lobby" -> {
                if (me.equals(state.getHost()) && state.getPlayers().size() == 2) {
                    send(CommandType.START, null, start -> {});
                }
            }
            case "choosing" -> send(CommandType.TURN_CARD, step, turn -> turn.setCard(free(state)));
            case "searching" -> {
                send(CommandType.GRAB, step, grab -> grab.setCard(free(state)));
                send(CommandType.DONE, step, done -> {});
            }
            case "results" -> send(CommandType.NEXT, step, next -> {});
            case "trading" -> send(CommandType.TRADE, step, t -> t.setPlaces(List.of(0L, 1L)));
            case "flipping" -> {
                int first = new Random().nextInt(game.getRow().size());
                for (int n = 0; n < game.getSearch().getDinos().size(); n++) {
                    long place = (first + n) % game.getRow().size();
                    send(CommandType.FLIP, step, flip -> flip.setPlace(place));
                }
            }
            default -> {}
        }
    }

    private static String free(State state) {
        var game = state.getGame();
        return game.getTable().stream()
                .filter(card -> card != null && !card.equals(game.getTurned()))
                .findFirst()
                .orElseThrow();
    }

    private void send(CommandType type, String step, Consumer<Command> fill) throws IOException {
        Command command = new Command();
        command.setType(type);
        command.setStep(step);
        fill.accept(command);
        socket.sendText(json.writeValueAsString(command), true).join();
    }
}
