// The types that both pages share. `mod.rs` has those that come from Rust.

/** Counted from 0 at the first player's left corner. */
type Point = [column: number, row: number];
/** A drop starts nowhere. */
type Route = [from: Point | null, to: Point];
/** Only a Xiangqi piece needs a glyph. */
type Piece = [column: number, row: number, side: number, glyph?: string];
type Tag = [name: string, value: string];

interface BoardShape {
  isXiangqi: boolean;
  columns: string[];
  rowCount: number;
  drawing: Drawing;
}

/** An SVG element. */
type Shape = [name: keyof SVGElementTagNameMap, attributes: Record<string, string>, text: string, children: Shape[]];

/** The parts of a board. `diagram/drawing.rs` makes and explains them. */
interface Drawing {
  viewBox: number[];
  ground: Shape[];
  river: Shape[];
  labels: Shape[][][];
  piece: Shape[];
  glyph: Shape;
  letters: Record<string, string>;
}

/** What a board is to show. */
interface Scene {
  board: BoardShape;
  pieces: Piece[];
  isFlipped?: boolean;
  hasLetters?: boolean;
  /** 0 for ICCS, 1 for WXF and 2 for Chinese. */
  notation?: number;
  /** The last move, and its grade. */
  route?: Route | null;
  isAnimated?: boolean;
  badge?: [className: string, text: string] | null;
  /** The piece in hand, where it may go, and a disc about to be dropped. */
  selected?: Point | null;
  targets?: Point[];
  ghost?: Piece | null;
  /** A general in check, and a completed line. */
  check?: Point | null;
  line?: Point[];
  threats?: [column: number, row: number, side: number, label: string][];
  arrows?: [route: Route, className: string][];
  /** The labels over the columns. */
  values?: [column: number, className: string, text: string][];
}

/** What an element may be filled with. Null, undefined and booleans are left out. */
type Content = Node | string | number | boolean | null | undefined | Content[];
