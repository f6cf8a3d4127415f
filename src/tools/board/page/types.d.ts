// The page's own types. Times are milliseconds, and a side is 0 or 1.

/** Each call of `api.rs`: what it takes, and a line of its answer. */
interface Calls {
  launch: [null, Welcome];
  list: [FileSource, FileListing];
  pick: [[FileSource, number], ListedGame];
  import: [FileSource, ImportReport];
  search: [LibrarySearch, LibraryRow[]];
  puzzles: [LibrarySearch, LessonReport];
  load: [[id: number, Place | undefined], Loaded];
  rename: [[id: number, title: string], number];
  setDeleted: [[id: number, isDeleted: boolean], null];
}

/** Likewise, each task that the call `game` does at a position. */
interface Tasks {
  start: [null, ListedGame];
  position: [null, PositionFacts];
  read: [string, Understood];
  explore: [Player | null, ExplorerTable];
  analyse: [{ lines: number; time: number }, SearchReport | null];
  choose: [Pace & { level: number; isHint?: boolean }, Chosen];
  review: [{ tags: Tag[]; time: number }, ReviewReport];
  analyseExternal: [number, SearchReport | null];
  chooseExternal: [Pace, Chosen];
  reviewExternal: Tasks["review"];
  puzzles: [Tag[], LessonReport];
  export: [{ game: SentGame; format: string; notation: string; language: string }, Exported];
  diagram: [{ look: DiagramLook; notation: string; isPng: boolean }, Exported];
  save: [{ game: SentGame; play: string | null; bases: number[]; stamp: number }, number];
}

interface Pace {
  clock?: number[] | null;
  isHurried?: boolean;
}

interface DiagramLook {
  isFlipped: boolean;
  hasLetters: boolean;
  isForPrint: boolean;
  arrows: Route[];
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
  variant?: string;
}

interface NamedSource extends FileSource {
  name: string;
}

interface Place {
  variant: string;
  fen: string;
}

type Player = [isSecond: boolean, name: string];

interface LibrarySearch {
  shelf: "mine" | "all" | "played" | "deleted";
  text: string;
  place?: Place;
  player?: Player;
  limit: number;
}

/** As `tree.rs` reads it. */
interface SentGame {
  tags: Tag[];
  comment: string;
  review?: SentVerdict;
  nodes: { parent: number; move: string; preface?: string; comment?: string; glyphs?: number[]; review?: SentVerdict }[];
}

interface SentVerdict extends Omit<ShownVerdict, "score" | "better"> {
  score: string;
  better: string[];
}

/** The values of the tags Result, Reason and Termination. */
type Result = string[];

/** The file that the game on the board came from. */
interface OpenFile extends NamedSource {
  count: number;
  index: number;
}

/** What is written of a move, and outlasts a reload. */
interface Notes {
  preface: string;
  comment: string;
  glyphs: number[];
  review?: ShownVerdict | null;
  /** Each side's time after the move. */
  clocks?: number[] | null;
}

interface NodeBase extends Notes {
  /** The first continues the line. */
  children: MoveNode[];
  ply: number;
  /** Set if the game that was played ended here. */
  result?: Result;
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
  /** Whether it starts from the usual position. */
  isStandard?: boolean;
  entry?: LibraryEntry;
}

/** A game's place in the library. The id is null until its first save. */
interface LibraryEntry {
  id: number | null;
  /** The versions of it that we have loaded or sent, one of which the library should have. */
  stamps: number[];
  isDeleted?: boolean;
}

interface Game extends Omit<PlainGame, "nodes" | "comment" | "review"> {
  root: RootNode;
  entry: LibraryEntry;
}

interface Clock {
  initial: number;
  increment: number;
}

interface Conditions {
  /** The user's side. */
  side: number;
  level: number;
  clock: Clock | null;
  /** The opponent's name, if it is not our engine. */
  external?: string | null;
  /** The odds that the opponent gives, and the extra moves that the user has still to make. */
  odds?: string;
  extra?: number;
}

/** A game against the engine. */
interface Match extends Conditions {
  /** Each side's time as of `since`, which is null while the clock stands. */
  remaining: number[] | null;
  since: number | null;
  /** The latest position, and the ply at which play began. */
  tip: TreeNode;
  firstPly: number;
  result: Ending | null;
  /** Whether the user has told the engine to move now. */
  isHurried?: boolean;
}

interface PlainMatch extends Omit<Match, "tip"> {
  tip: number[];
}

type Brush = "carry" | "erase" | [side: number, glyph?: string];

/** A position that is being set up. */
interface Editor {
  pieces: Piece[];
  side: number;
  brush: Brush;
}

/** A row of puzzles. */
interface Lesson {
  /** The library's games, or else the game of `before`. */
  source: { search: LibrarySearch | null };
  /** What the page goes back to. */
  before: Pick<State, "game" | "node" | "match" | "mode" | "isFlipped" | "file">;
  /** Those found so far, and the one on the board. */
  puzzles: ShownPuzzle[];
  index: number;
  isSearching: boolean;
  /** One of waiting, asking, judging, wrong, replying, right, solved and shown. */
  status: string;
  /** The puzzles solved without a wrong try, and whether this one has had none. */
  flawless: number;
  isFlawless: boolean;
  /** The engine's answer to a wrong try. */
  refutation: Step | null;
}

type Mode = "play" | "study" | "review";

interface State {
  /** The tree of moves with its start and tags, and the node on the board. */
  game: Game;
  node: TreeNode;
  /** These count the changes made in place: to the tree and its tags, and to what is known of its positions. */
  revision: number;
  knowledge: number;
  /** Counts the games opened since the page was loaded. */
  opened: number;
  mode: Mode;
  isFlipped: boolean;
  isAnimated: boolean;
  match: Match | null;
  isChoosingGame: boolean;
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
  /** Whether a review shows the better moves without being asked. */
  showsAnswers: boolean;
  lesson: Lesson | null;
  /** The name of the engine that `--engine` gave, and whether `--book` gave a book. */
  external: string | null;
  hasOwnBook: boolean;
  /** Why the opponent has not moved. It is not asked again until the user says so. */
  engineFault: Words | null;
  /** The source is "library" or "book", once the user has chosen. */
  explorer: { source: string | null; name: string; side: number };
  /** What the library's dialog lists while it is open. */
  search: LibrarySearch | null;
  /** Counts the imports and the changes made in that dialog. */
  libraryRevision: number;
  hasImports: boolean;
  saveError: Words | null;
  /** Counts the saves that made a copy, because another tab had changed the game. */
  copies: number;
  /** The id of what the command line last had this tab show. */
  launch: string | null;
  preferences: Record<string, string>;
  isOnline: boolean;
  /** Whether the server is there but refuses our secret. */
  isLocked: boolean;
}

interface KeptGame {
  game: PlainGame;
  match: PlainMatch | null;
  isUnsaved: boolean;
}

/** The state as plain data. The first game is the one on the board, and a node is its address in it. */
interface Snapshot {
  secret: string;
  fields: Partial<State>;
  id: number | null;
  games: KeptGame[];
  node: number[];
  retry: number[] | null;
}
