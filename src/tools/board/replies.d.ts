// What the server sends to the page. `replies.rs` defines these types and explains their fields.

interface Words {
  en: string;
  zh?: string | null;
}

interface Launched {
  id: string | null;
  game: ListedGame | null;
  isForStudy: boolean;
  fileName: string | null;
}

interface Uploaded {
  id: string;
}

interface Step {
  move: string;
  route: Route;
  names: string[];
}

interface ShownScore {
  text: string;
  mate: number | null;
  isDecisive: boolean;
  chances: number;
}

interface ListedGame {
  variant: string;
  fen: string;
  side: number;
  board: BoardShape;
  pieces: Piece[];
  tags: Tag[];
  comment: string;
  nodes: ListedNode[];
}

interface ListedNode extends Step {
  parent: number;
  glyphs: number[];
  preface: string;
  comment: string;
}

interface PositionFacts {
  fen: string;
  legal: Step[];
  marks: Marks;
  outcome: Ending | null;
  book: BookRow[];
}

interface Marks {
  check: Point | null;
  line: Point[];
  threats: [column: number, row: number, side: number][];
}

interface Ending {
  winner: number | null;
  reason: string;
}

interface BookRow {
  step: Step;
  games: number;
  score: number | null;
}

interface SearchReport {
  depth: number;
  isExact: boolean;
  nps: number;
  lines: EngineLine[];
}

interface EngineLine {
  score: ShownScore;
  steps: Step[];
}

interface ReviewReport {
  progress?: number;
  reviews?: ShownVerdict[];
}

interface ShownVerdict {
  score: ShownScore;
  glyph: number | null;
  loss: number;
  missedMate: number | null;
  allowedMate: number | null;
  isTurningPoint: boolean;
  better: Step[];
}

interface FileListing {
  games: FileRow[];
  failure: Words | null;
}

type FileRow = GameSummary | { fault: string };

interface GameSummary {
  players: string[];
  title: string;
  date: string;
  result: string;
  plies: number;
}

interface Exported {
  pgn: string;
}
