// The page's own types. Times are milliseconds, and a side is 0 or 1.

/** Each call of `api.rs`: what it takes, and a line of its answer. */
interface Calls {
  launch: [null, Launched];
  list: [FileSource, FileListing];
  pick: [[FileSource, number], ListedGame];
}

/** Likewise, each task that the call `game` does at a position. */
interface Tasks {
  start: [null, ListedGame];
  position: [null, PositionFacts];
  read: [string, Step];
  analyse: [{ lines: number; time: number }, SearchReport];
  choose: [{ level: number; clock?: number[] | null }, Step | null];
  review: [{ tags: Tag[]; time: number }, ReviewReport];
  pgn: [{ tags: Tag[]; comment: string; nodes: object[]; notation: string }, Exported];
}

interface Setup {
  variant: string;
  fen?: string;
  rule?: string;
  moves: string[];
}

interface FileSource {
  id: string;
  encoding?: string | null;
}

/** The file that the game on the board came from. */
interface OpenFile extends FileSource {
  name: string;
  count: number;
  index: number;
}

/** What is written of a move, and outlasts a reload. */
interface Notes {
  preface: string;
  comment: string;
  glyphs: number[];
  /** The score that a file gave in the comment. */
  evaluation?: string;
  review?: ShownVerdict;
  /** Each side's time after the move. */
  clocks?: number[] | null;
}

interface NodeBase extends Notes {
  /** The first continues the line. */
  children: MoveNode[];
  ply: number;
  /** These two are asked of the server when the node is visited. */
  position?: PositionFacts;
  analysis?: Analysis;
}

interface RootNode extends NodeBase {
  parent: null;
  route?: undefined;
}

interface MoveNode extends NodeBase, Step {
  parent: TreeNode;
}

type TreeNode = RootNode | MoveNode;

interface Analysis extends SearchReport {
  /** The number of lines that were asked for. */
  asked: number;
  /** Set once the search has run for its whole `time`. */
  isDone?: boolean;
  time?: number;
}

/** A game as plain data. */
interface PlainGame extends ListedGame {
  nodes: (ListedNode & Notes)[];
  review?: ShownVerdict;
  /** Whether it starts from the usual position. */
  isStandard?: boolean;
}

interface Game extends Omit<PlainGame, "nodes" | "comment" | "review"> {
  root: RootNode;
}

interface Clock {
  initial: number;
  increment: number;
}

/** A game against the engine. */
interface Match {
  /** The user's side. */
  side: number;
  level: number;
  clock: Clock | null;
  /** Each side's time as of `since`, which is null while the clock stands. */
  remaining: number[] | null;
  since: number | null;
  /** The latest position, and the ply at which play began. */
  tip: TreeNode;
  firstPly: number;
  result: Ending | null;
}

type Brush = "carry" | "erase" | [side: number, glyph?: string];

/** A position that is being set up. */
interface Editor {
  pieces: Piece[];
  side: number;
  brush: Brush;
}

type Mode = "play" | "study" | "review";

interface State {
  /** The tree of moves with its start and tags, and the node on the board. */
  game: Game;
  node: TreeNode;
  /** These count the changes made in place: to the tree and its tags, and to what is known of its positions. */
  revision: number;
  knowledge: number;
  mode: Mode;
  isFlipped: boolean;
  isAnimated: boolean;
  match: Match | null;
  isChoosingMatch: boolean;
  /** The piece in hand, the column under the pointer, and the hint's route. */
  selected: Point | null;
  hovered: number | null;
  hint: Route | null;
  isAnalysing: boolean;
  /** How long to analyse this position, if longer than usual. */
  deeper: number | null;
  editor: Editor | null;
  file: OpenFile | null;
  /** The time for each position of the review under way, its share done, and the error being tried again. */
  reviewTime: number | null;
  progress: number;
  retry: MoveNode | null;
  /** The id of what the command line last had this tab show. */
  launch: string | null;
  preferences: Record<string, string>;
  isOnline: boolean;
}

/** The state as plain data, with each node as its number in the game's list. */
interface Snapshot extends Partial<Omit<State, "game" | "node" | "retry" | "match">> {
  game: PlainGame;
  node: number;
  retry?: number;
  match: (Omit<Match, "tip"> & { tip: number }) | null;
}
