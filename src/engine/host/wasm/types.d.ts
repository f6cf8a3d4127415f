/** Takes one line that the engine wrote, without its line end. */
export type Listener = (line: string) => void;

/** An engine in a worker of its own. It speaks UCI and UCCI. */
export interface Engine {
  /** Sends a command, or several on separate lines. */
  postMessage(line: string): void;
  addMessageListener(listener: Listener): void;
  removeMessageListener(listener: Listener): void;
  /** Ends the worker at once, even during a search. */
  terminate(): void;
}

/** Starts an engine. The promise is rejected if its files cannot be loaded. */
export function createEngine(): Promise<Engine>;
