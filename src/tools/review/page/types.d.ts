// The data of the review page, as `page.rs` writes it.

interface PageGame {
  board: BoardShape;
  players: string[];
  errors: number[][];
  result: string;
  tags: Tag[];
  turningPoint: number | null;
  steps: PageStep[];
}

interface PageStep {
  pieces: Piece[];
  score: string;
  chances: number;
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
