/** In use and capacity, in MB. */
type Usage = [number, number];

interface Picture {
  heap?: Usage;
  young?: Usage;
  eden?: Usage;
  survivor?: Usage;
  old?: Usage;
  metaspace?: Usage;
  ages?: number[];
  regions?: string;
  live?: number;
  reserved?: number;
  /** All that is free in old, and its largest piece. */
  holes?: [number, number];
  spare?: [number];
  /** In large, medium and small pages of old, and in large and medium ones of young. */
  pages?: number[];
}

interface GcEvent {
  at: number;
  kind: string;
  ms?: number;
  threshold?: number;
  allocation?: number;
  promotion?: number;
  /** The heap before and after something in its stretch that freed memory. */
  freed?: [number, number];
  before: Picture;
  after: Picture;
  headline: string;
  remarks: string[];
  line: number;
  lines: string[];
}

interface Run {
  name: string;
  collector: string;
  axis: string;
  thinned?: string;
  events: GcEvent[];
  phases: { at: number; kind: string; ms: number }[];
}

interface PageData {
  title: string;
  subtitle: string;
  words: Record<string, string>;
  figures?: string[][];
  verdict: string;
  remarks: string[];
  advice: string[][];
  table: string[][];
  footnotes: string[];
  runs: Run[];
}

interface Series {
  name: string;
  colour: string;
  points: [number, number | undefined][];
  options?: Record<string, unknown>;
}

/** The part of dygraphs that the page uses. */
declare class Dygraph {
  constructor(element: HTMLElement, rows: (number | null)[][], options: Record<string, unknown>);
  xAxisRange(): [number, number];
  toDomXCoord(x: number): number;
  updateOptions(options: Record<string, unknown>): void;
}
