/** How many calls may be in memory at once, from the first byte of the request to the last of the response. */
export const TURNS = 12;
/** So that a connection that has gone quiet never holds up another. */
export const TURNS_PER_CONNECTION = TURNS / 2;
/** What their requests may take together. The largest does not count, so any request fits, and small ones pass it. */
export const SHARED_BYTES = 2 * 1024 * 1024;

/** These count calls of `tick`, which come once a second. Time that the server spends busy is not held against a client. */
export const SILENT_TICKS_WHEN_FULL = 4;
export const SILENT_TICKS = 15;
export const TICKS_PER_TURN = 60;

/** What `Turns` needs of a socket. */
export interface Connection {
  readonly bytesRead: number;
}

interface Call<C> {
  connection: C;
  requestBytes: number;
  begin(): void;
  ticks: number;
  silentTicks: number;
  bytesRead: number;
}

function remove<Item>(list: Item[], item: Item): boolean {
  const index = list.indexOf(item);
  if (index >= 0) list.splice(index, 1);
  return index >= 0;
}

/**
 * Lets a few calls be read at a time. HTTP/2's flow control keeps the requests of the others with their senders.
 * gRPC does not show how far a single upload has come, so a stall is judged by the bytes of its connection.
 */
export class Turns<C extends Connection> {
  private readonly waiting: Call<C>[] = [];
  /** Not a Set, whose discarded tables would keep every finished call until a full collection. */
  private readonly running: Call<C>[] = [];
  private favoursNewest = false;

  get callsWaiting(): number {
    return this.waiting.length;
  }

  /** Calls `begin` when it is this call's turn. Gives a function to call when the call is over, begun or not. */
  wait(connection: C, requestBytes: number, begin: () => void): () => void {
    const call = { connection, requestBytes, begin, ticks: 0, silentTicks: 0, bytesRead: connection.bytesRead };
    this.waiting.push(call);
    this.handOut();
    return () => {
      if (remove(this.running, call)) this.handOut();
      else remove(this.waiting, call);
    };
  }

  /** Gives the connections that have stalled. Closing one is the only way to free what its calls have sent. */
  tick(): Set<C> {
    const heldUp = this.waiting.filter((call) => this.connectionHasRoomFor(call));
    const stalled = new Set<C>();
    for (const call of this.running) {
      const { bytesRead } = call.connection;
      call.ticks++;
      call.silentTicks = bytesRead === call.bytesRead ? call.silentTicks + 1 : 0;
      call.bytesRead = bytesRead;
      const holdsUpOthers = heldUp.some(({ connection }) => connection !== call.connection);
      if (call.silentTicks >= (holdsUpOthers ? SILENT_TICKS_WHEN_FULL : SILENT_TICKS) || call.ticks >= TICKS_PER_TURN)
        stalled.add(call.connection);
    }
    return stalled;
  }

  /** Turns go to the oldest and the newest call by turns, so a new call gets past a queue of stalled ones. */
  private handOut(): void {
    while (this.running.length < TURNS && this.waiting.length > 0) {
      const mayBegin = (call: Call<C>) => this.connectionHasRoomFor(call) && this.memoryHasRoomFor(call);
      const index = this.favoursNewest ? this.waiting.findLastIndex(mayBegin) : this.waiting.findIndex(mayBegin);
      if (index < 0) return;
      const [call] = this.waiting.splice(index, 1) as [Call<C>];
      this.favoursNewest = !this.favoursNewest;
      this.running.push(call);
      call.begin();
    }
  }

  private memoryHasRoomFor({ requestBytes }: Call<C>): boolean {
    const sizes = [requestBytes, ...this.running.map((call) => call.requestBytes)];
    return sizes.reduce((sum, size) => sum + size) - Math.max(...sizes) <= SHARED_BYTES;
  }

  private connectionHasRoomFor({ connection }: Call<C>): boolean {
    let turns = 0;
    for (const call of this.running) if (call.connection === connection) turns++;
    return turns < TURNS_PER_CONNECTION;
  }
}
