/** One legal move. Squares are counted from the piece's own start, and -1 is the yard. */
export interface Move {
  /** What `Game.play` takes: in Ludo its `from`, and in Pachisi and Sorry! its index. */
  name: number;
  /** The index of the piece, which it keeps for the whole game. */
  piece: number;
  from: number;
  to: number;
  captures: number;
}

/** A move, with the mover's chance of winning after it. */
export interface RankedMove extends Move {
  chance: number;
}

/** The board on a square grid. A cell is a row and a column. */
export interface Layout {
  size: number;
  ring: { cell: [number, number]; mark: "start" | "star" | "slide" | "safe" | "plain" }[];
  /** By seat: a cell in the yard for each piece, and one for each square of its course. */
  seats: { yard: [number, number][]; course: [number, number][]; home: number[] }[];
}
