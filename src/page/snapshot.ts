/** A page as a browser showed it. As JSON, it is the body that the `browser` renderer takes. */
export interface BrowserSnapshot {
  /** In document order. */
  nodes: SnapshotNode[];
  /** Computed styles, as declarations. */
  styles: string[];
}

export type SnapshotRect = [x: number, y: number, width: number, height: number];

export type SnapshotNode = {
  /** An index into `nodes`; -1 for the root. */
  parent: number;
  /** Absent for what is not on show. */
  rect?: SnapshotRect;
} & ({ text: string } | { name: string; namespace: string; attributes: [string, string][]; style: number });
