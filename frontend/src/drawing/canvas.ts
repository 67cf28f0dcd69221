import type { Palette } from "./palette";
import { FONT, type Path, type Shape, type Sheet } from "./shapes";

const PNG_SCALE = 2;

const parsed = new WeakMap<Path, Path2D>();

function paintPath(context: CanvasRenderingContext2D, shape: Path, palette: Palette): void {
  const path = parsed.get(shape) ?? new Path2D(shape.d);
  parsed.set(shape, path);
  const alpha = context.globalAlpha;
  context.globalAlpha = alpha * (shape.opacity ?? 1);
  if (shape.fill) {
    context.fillStyle = palette(shape.fill);
    context.fill(path);
  }
  if (shape.stroke) {
    context.strokeStyle = palette(shape.stroke);
    context.lineWidth = shape.width ?? 1;
    context.setLineDash(shape.dash ?? []);
    context.stroke(path);
  }
  context.globalAlpha = alpha;
}

export function paint(context: CanvasRenderingContext2D, shapes: Shape[], palette: Palette): void {
  context.lineCap = context.lineJoin = "round";
  for (const shape of shapes) {
    if ("d" in shape) {
      paintPath(context, shape, palette);
      continue;
    }
    context.save();
    context.translate(shape.x, shape.y);
    if ("shapes" in shape) {
      context.scale(shape.scale ?? 1, shape.scale ?? 1);
      paint(context, shape.shapes, palette);
    } else {
      context.rotate(((shape.turn ?? 0) * Math.PI) / 180);
      // eslint-disable-next-line baseline-js/use-baseline -- a weight, a size and a family work everywhere
      context.font = `${shape.bold ? 600 : 400} ${shape.size}px ${FONT}`;
      context.textAlign = shape.anchor === "middle" ? "center" : (shape.anchor ?? "start");
      context.fillStyle = palette(shape.fill);
      context.fillText(shape.text, 0, 0);
    }
    context.restore();
  }
}

export function toPng({ box, shapes }: Sheet, palette: Palette): Promise<Blob> {
  const canvas = document.createElement("canvas");
  canvas.width = box.width * PNG_SCALE;
  canvas.height = box.height * PNG_SCALE;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.fillStyle = palette("paper");
  context.fillRect(0, 0, canvas.width, canvas.height);
  paint(context, [{ x: -box.x * PNG_SCALE, y: -box.y * PNG_SCALE, scale: PNG_SCALE, shapes }], palette);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("The browser could not make the picture.")))),
  );
}
