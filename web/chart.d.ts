// The part of Chart.js that the pages use.
interface ChartScale {
  getPixelForValue(value: number): number;
  getValueForPixel(pixel: number): number;
}

declare class Chart {
  constructor(canvas: HTMLCanvasElement, config: object);
  ctx: CanvasRenderingContext2D;
  chartArea: { top: number; height: number };
  scales: { x: ChartScale };
  data: { datasets: object[] };
  options: { scales: object };
  destroy(): void;
  draw(): void;
  update(): void;
}
