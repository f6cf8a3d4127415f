// The data of the review page, as `page.rs` writes it.

interface PageGame {
  board: BoardShape;
  players: string[];
  errors: number[][];
  result: string;
  tags: Tag[];
  turningPoint: number | null;
  plies: number;
  steps: PageStep[];
}

interface PageStep {
  pieces: Piece[];
  parent: number;
  next: number | null;
  variations: number[];
  score: string;
  chances: number;
  preface: string;
  comment: string;
  number: string;
  side: number;
  text: string;
  route: Route | null;
  grade: string | null;
  criticism: string | null;
  betterRoute: Route | null;
  betterLine: string;
}
