// Paints 3D actors with WebGL 2: a sun with shadows, a sky light, edges and fog.
//
// Positions reach the shaders relative to the camera's target and in units of its distance, so
// that a scene of any size and place keeps its precision.

const SUN = unit([-0.65, 1, 0.2]);
const SHADOW_PIXELS = 2048;
/** The nearest depth that is drawn. There is no farthest. */
const NEAR = 0.02;

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 cornerNormal;
uniform vec4 origin, turn; // origin.w scales metres
uniform mat3 eyeAxes, sunAxes;
uniform vec3 lens; // the focal lengths, and 1 in the pass that draws the shadow map
uniform highp float dotSize; // in pixels, while contact points are drawn
out vec3 point, normal, seen;

vec3 turned(vec3 v) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }

void main() {
  point = origin.xyz + origin.w * turned(corner);
  normal = turned(cornerNormal);
  seen = point * eyeAxes - vec3(0, 0, 1);
  // A contact point lies between two surfaces, so it is brought out toward the eye.
  if (dotSize > 0.0) seen *= 0.994;
  gl_PointSize = dotSize;
  gl_Position = lens.z > 0.0
    ? vec4(point * sunAxes * vec3(1, 1, -0.25), 1)
    : vec4(seen.xy * lens.xy, -seen.z - ${2 * NEAR}, -seen.z);
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
in vec3 point, normal, seen;
uniform vec4 color, grid; // grid: its offset in x and z, its lines to a unit, and its strength
uniform mat3 sunAxes;
uniform highp sampler2DShadow shadows;
uniform float dotSize;
uniform bool lit;
out vec4 pixel;

float sunlight(vec3 n) {
  vec3 at = (point + 0.003 * n) * sunAxes * vec3(0.5, 0.5, -0.125) + vec3(0.5, 0.5, 0.4998);
  float light = 0.0;
  for (int i = 0; i < 4; i++) {
    light += 0.25 * texture(shadows, at + vec3(vec2(i & 1, i >> 1) - 0.5, 0) * ${1.5 / SHADOW_PIXELS});
  }
  vec3 rim = smoothstep(0.45, 0.5, abs(at - 0.5));
  return mix(light, 1.0, max(rim.x, max(rim.y, rim.z)));
}

void main() {
  vec3 shade = color.rgb;
  if (lit) {
    vec3 n = normalize(gl_FrontFacing ? normal : -normal);
    shade *= 0.54 + 0.08 * n.y + 0.06 * n.z + 0.55 * max(dot(n, sunAxes[2]), 0.0) * sunlight(n);
    vec2 cell = point.xz * grid.z + grid.xy, width = fwidth(cell) + 1e-6;
    vec2 line = (1.0 - min(abs(fract(cell + 0.5) - 0.5) / width, 1.0)) * (1.0 - min(4.0 * width, 1.0));
    shade += grid.w * max(line.x, line.y) * step(length(n.xz), 1e-4);
  }
  if (dotSize > 0.0 && length(gl_PointCoord - 0.5) > 0.5) discard;
  float fog = smoothstep(1.0, 3.5, length(seen));
  pixel = vec4(mix(shade, vec3(${COLORS.background}), 0.9 * fog), color.a);
}`;

const SHADOW_SHADER = `#version 300 es
void main() {}`;

/** Right, up and back, for an eye that looks along `-back`. */
function axesFacing(back) {
  const right = unit(cross(AXES[1], back));
  return [right, cross(back, right), back];
}

class Painter {
  #buffers = new WeakMap();

  /** A painter, or null where the browser has no WebGL 2. */
  static create(onRestored) {
    const canvas = document.createElement("canvas");
    const gl = canvas.getContext("webgl2", { alpha: false });
    if (!gl) return null;
    const painter = new Painter(gl);
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      painter.#prepare();
      onRestored();
    });
    return painter;
  }

  constructor(gl) {
    this.gl = gl;
    this.#prepare();
  }

  #prepare() {
    const { gl } = this;
    this.#buffers = new WeakMap();
    [this.surfaces, this.depths] = [FRAGMENT_SHADER, SHADOW_SHADER].map((source) =>
      this.#link(source),
    );
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, SHADOW_PIXELS, SHADOW_PIXELS);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    this.shadowMap = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.shadowMap);
    gl.framebufferTexture2D(
      gl.FRAMEBUFFER,
      gl.DEPTH_ATTACHMENT,
      gl.TEXTURE_2D,
      gl.getParameter(gl.TEXTURE_BINDING_2D),
      0,
    );
    gl.enable(gl.DEPTH_TEST);
    this.contacts = { array: this.#upload([]), buffer: gl.getParameter(gl.ARRAY_BUFFER_BINDING) };
    gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
    gl.depthFunc(gl.LEQUAL);
    gl.clearColor(...COLORS.background, 1);
  }

  #link(fragmentSource) {
    const { gl } = this;
    const program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, fragmentSource],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    const names = [
      "origin",
      "turn",
      "eyeAxes",
      "sunAxes",
      "lens",
      "color",
      "grid",
      "lit",
      "dotSize",
    ];
    return {
      program,
      ...Object.fromEntries(names.map((name) => [name, gl.getUniformLocation(program, name)])),
    };
  }

  /** Gives a canvas with the picture, of this size in device pixels. */
  paint(actors, contacts, camera, width, height) {
    const { gl } = this;
    if (gl.canvas.width !== width || gl.canvas.height !== height)
      Object.assign(gl.canvas, { width, height });
    const isOpaque = (actor) => !actor.isClear && !actor.isGhost;
    const opaque = actors.filter(isOpaque);

    this.#begin(this.depths, this.shadowMap, SHADOW_PIXELS, SHADOW_PIXELS, camera);
    gl.polygonOffset(2, 2);
    for (const { body } of opaque) this.#draw(body, body.look.solid, "triangles");

    this.#begin(this.surfaces, null, gl.drawingBufferWidth, gl.drawingBufferHeight, camera);
    gl.polygonOffset(1, 2);
    const spacing = 10 ** Math.round(Math.log10(camera.distance / 25));
    const grid = [
      (camera.target[0] / spacing) % 1,
      (camera.target[2] / spacing) % 1,
      camera.distance / spacing,
    ];
    for (const { body, color, isSelected } of opaque) {
      gl.uniform4f(this.pass.grid, ...grid, body.kind === "static" ? 0.05 : 0);
      this.#draw(
        body,
        body.look.solid,
        "triangles",
        isSelected ? mix(color, COLORS.selected, 0.25) : color,
        1,
      );
    }

    gl.enable(gl.BLEND);
    gl.depthMask(false);
    gl.uniform4f(this.pass.grid, ...grid, 0);
    // A ghost that has barely parted from its body must still show on it.
    gl.polygonOffset(-1, -2);
    for (const actor of actors) {
      const { body, color, isGhost, isSelected } = actor;
      const rim = (own) => (isSelected && !isGhost ? COLORS.selected : own);
      if (isOpaque(actor))
        this.#draw(body, body.look.solid, "edges", rim(mul(color, 0.3)), isSelected ? 1 : 0.6);
      else this.#glass(body, body.look.solid, color, isGhost ? 0.4 : 0.1, rim(color));
      const tint = isGhost ? color : COLORS.sensor;
      this.#glass(body, body.look.sensor, tint, 0.13, rim(tint));
    }
    if (contacts.length > 0) this.#dots(contacts);
    return gl.canvas;
  }

  #dots(points) {
    const { gl, pass, camera } = this;
    const corners = points.flatMap((point) => [...sub(point, camera.target), ...ORIGIN]);
    gl.bindVertexArray(this.contacts.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.contacts.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(corners), gl.STREAM_DRAW);
    this.#pose({ p: camera.target, q: [0, 0, 0, 1] }, COLORS.contact, 1, false);
    gl.uniform1f(
      pass.dotSize,
      2 * devicePixelRatio * contactRadius(camera.focalLength / camera.distance),
    );
    gl.drawArrays(gl.POINTS, 0, points.length);
    gl.uniform1f(pass.dotSize, 0);
  }

  #begin(pass, framebuffer, width, height, camera) {
    const { gl } = this;
    Object.assign(this, { pass, camera });
    gl.useProgram(pass.program);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.viewport(0, 0, width, height);
    gl.disable(gl.BLEND);
    gl.depthMask(true);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix3fv(pass.eyeAxes, false, camera.axes.flat());
    gl.uniformMatrix3fv(pass.sunAxes, false, axesFacing(SUN).flat());
    const lens = [camera.width, camera.height].map((pixels) => (2 * camera.focalLength) / pixels);
    gl.uniform3f(pass.lens, ...lens, framebuffer ? 1 : 0);
  }

  #glass(body, solid, color, alpha, rim) {
    this.#draw(body, solid, "triangles", color, alpha);
    this.#draw(body, solid, "edges", rim, 0.8);
  }

  #draw(body, solid, part, color = ORIGIN, alpha = 1) {
    const { gl } = this;
    const [corners, isSurface] = [solid[part], part === "triangles"];
    if (corners.length === 0) return;
    gl.bindVertexArray(this.#buffers.get(corners) ?? this.#upload(corners));
    this.#pose(body, color, alpha, isSurface);
    // Software renderers offset lines too, and by so much that hidden ones show.
    gl[isSurface ? "enable" : "disable"](gl.POLYGON_OFFSET_FILL);
    gl.drawArrays(isSurface ? gl.TRIANGLES : gl.LINES, 0, corners.length / 6);
  }

  #pose({ p, q }, color, alpha, isLit) {
    const { gl, pass, camera } = this;
    gl.uniform4f(
      pass.origin,
      ...mul(sub(p, camera.target), 1 / camera.distance),
      1 / camera.distance,
    );
    gl.uniform4fv(pass.turn, q);
    gl.uniform4f(pass.color, ...color, alpha);
    gl.uniform1i(pass.lit, isLit);
  }

  #upload(corners) {
    const { gl } = this;
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(corners), gl.STATIC_DRAW);
    for (const attribute of [0, 1]) {
      gl.enableVertexAttribArray(attribute);
      gl.vertexAttribPointer(attribute, 3, gl.FLOAT, false, 24, 12 * attribute);
    }
    this.#buffers.set(corners, array);
    return array;
  }
}
