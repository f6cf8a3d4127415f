// The data of an event's page, as `page.rs` writes it.

interface EventPage {
  /** The headings, and then a row for each player. A row's last cells are its results against each player. */
  table: string[][];
  games: ReplayGame[];
  /** By variant. */
  boards: Record<string, BoardShape>;
}

interface ReplayGame {
  players: string[];
  result: string;
  reason: string;
  variant: string;
  pieces: Piece[];
  firstMover: number;
  moves: [route: Route, text: string][];
}
