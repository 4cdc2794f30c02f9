export type Matrix = [number, number, number, number, number, number];
export type Point = [x: number, y: number];

export const pointAt = (matrix: Matrix, x: number, y: number): Point => [
  matrix[0] * x + matrix[2] * y + matrix[4],
  matrix[1] * x + matrix[3] * y + matrix[5],
];

/** The transform that applies `inner`, and then `outer`. */
export function times(outer: Matrix, inner: Matrix): Matrix {
  const [[p, q, r, s], [a, b, c, d, e, f]] = [outer, inner];
  return [p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, ...pointAt(outer, e, f)];
}
