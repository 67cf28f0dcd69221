/* global document, requestAnimationFrame */
// Run by benchmarks/renderers.py.
// Each renderer is given points and pairs of points, and returns a function that draws them shifted.
const [WIDTH, HEIGHT] = [1100, 620];

function addCanvas(parent = document.body) {
  return parent.appendChild(Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT }));
}

function strokeEdges(context, edges) {
  context.strokeStyle = "#0002";
  for (const [a, b] of edges) {
    context.beginPath();
    context.moveTo(...a);
    context.lineTo(...b);
    context.stroke();
  }
}

function onCanvas(points, drawEdges) {
  const context = addCanvas().getContext("2d");
  return (shift) => {
    context.reset();
    context.translate(shift, 0);
    drawEdges(context);
    for (const [x, y] of points) context.fillRect(x - 2, y - 2, 4, 4);
  };
}

const RENDERERS = {
  svg(points, edges) {
    const lines = edges.map(([a, b]) => `<path d="M${a}L${b}" stroke="#0002"/>`);
    const dots = points.map(([x, y]) => `<rect x="${x - 2}" y="${y - 2}" width="4" height="4"/>`);
    document.body.innerHTML = `<svg width="${WIDTH}" height="${HEIGHT}"><g>${lines.join("")}${dots.join("")}</g></svg>`;
    return (shift) => document.querySelector("g").setAttribute("transform", `translate(${shift})`);
  },
  canvas: (points, edges) => onCanvas(points, (context) => strokeEdges(context, edges)),
  canvasWithEdgeImage(points, edges) {
    const image = addCanvas(document.createDocumentFragment());
    strokeEdges(image.getContext("2d"), edges);
    return onCanvas(points, (context) => context.drawImage(image, 0, 0));
  },
  webgl(points, edges) {
    const gl = addCanvas().getContext("webgl");
    if (!gl) return undefined;
    const program = gl.createProgram();
    const place = `(p + vec2(shift, 0)) / vec2(${WIDTH / 2}, ${HEIGHT / 2}) - 1.`;
    for (const [kind, source] of [
      [
        gl.VERTEX_SHADER,
        `attribute vec2 p; uniform float shift; void main() { gl_Position = vec4(${place}, 0, 1); gl_PointSize = 4.; }`,
      ],
      [gl.FRAGMENT_SHADER, "void main() { gl_FragColor = vec4(0, 0, 0, .2); }"],
    ]) {
      const shader = gl.createShader(kind);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([edges, points].flat(3)), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    return (shift) => {
      gl.uniform1f(gl.getUniformLocation(program, "shift"), shift);
      gl.drawArrays(gl.LINES, 0, 2 * edges.length);
      gl.drawArrays(gl.POINTS, 2 * edges.length, points.length);
    };
  },
};

globalThis.pan = async (name, picture) => {
  const points = [];
  const layers = Map.groupBy(
    picture.nodes.keys(),
    (node) => picture.nodes[node].board.cells.replaceAll(".", "").length,
  );
  for (const [layer, nodes] of layers) {
    nodes.forEach((node, i) => (points[node] = [(WIDTH * (i + 0.5)) / nodes.length, 10 + layer * 60 + (i % 8) * 5]));
  }
  const draw = RENDERERS[name](
    points,
    picture.edges.map(([from, to]) => [points[from], points[to]]),
  );
  const gaps = [];
  for (let frame = 0, last; draw && frame < 40; frame++) {
    draw(frame * 1.5);
    const now = await new Promise(requestAnimationFrame);
    if (frame > 5) gaps.push(now - last);
    last = now;
  }
  return gaps;
};
