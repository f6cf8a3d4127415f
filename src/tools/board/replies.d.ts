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

interface Welcome {
  launched: Launched;
  hasImports: boolean;
  external: string | null;
  hasOwnBook: boolean;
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
  review?: ShownVerdict | null;
  nodes: ListedNode[];
  entry?: { id: number | null; stamps: number[] };
}

interface ListedNode extends Step {
  parent: number;
  glyphs: number[];
  preface: string;
  comment: string;
  review?: ShownVerdict | null;
}

/** One of these is set. */
interface Understood {
  steps?: Step[];
  game?: ListedGame;
  file?: { id: string; variant: string };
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

interface Chosen {
  step: Step | null;
  spent: number;
}

/** One of these is set. */
interface ReviewReport {
  move?: [ply: number, verdict: ShownVerdict];
  whole?: ShownVerdict[];
}

interface ShownVerdict {
  score: ShownScore;
  glyph: number | null;
  loss: number | null;
  scoreLoss: number | null;
  missedMate: number | null;
  allowedMate: number | null;
  isTurningPoint: boolean;
  better: Step[];
  criticism: Words | null;
}

interface FileListing {
  games: FileRow[];
  failure: Words | null;
}

type FileRow = GameSummary | { fault: Words; hasLegalPart: boolean };

interface GameSummary {
  players: string[];
  title: string;
  event: string;
  date: string;
  result: string;
  plies: number;
}

interface Exported {
  bytes: number[];
  losses: Words[];
}

interface LessonReport {
  puzzles: ShownPuzzle[];
}

interface ShownPuzzle {
  game: ListedGame;
  isToSave: boolean;
  solution: Step[];
  mistake: Step | null;
}

interface LibraryRow extends GameSummary {
  id: number;
  variant: string;
  changed: number | null;
}

interface Loaded {
  game: ListedGame;
  stamp: number;
  play: string | null;
  isDeleted: boolean;
  ply: number | null;
}

type Results = [firstWon: number, drawn: number, secondWon: number, unknown: number];

interface ExplorerTable {
  moves: { step: Step; results: Results }[];
  total: Results;
}

interface ImportReport {
  read: number;
  share: number;
  faults: [number: number, cause: Words][];
  counts: { added: number; known: number };
  failure: Words | null;
}
