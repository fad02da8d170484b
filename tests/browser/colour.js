// Judging colours, each given as [red, green, blue] from 0 to 255.

const linear = (colour) => colour.map((c) => (c <= 10.31 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4));
const encoded = (light) => light.map((c) => (c <= 0.0031308 ? c * 3294.6 : 255 * (1.055 * c ** (1 / 2.4) - 0.055)));
const times = (matrix, vector) => matrix.map((row) => row.reduce((sum, weight, i) => sum + weight * vector[i], 0));

const TO_XYZ = [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]];
const WHITE = times(TO_XYZ, [1, 1, 1]);
/** Machado, Oliveira and Fernandes (2009), at full severity. */
const DEUTERANOPIA = [[0.367, 0.861, -0.228], [0.28, 0.673, 0.047], [-0.012, 0.043, 0.969]];

export const withDeuteranopia = (colour) =>
  encoded(times(DEUTERANOPIA, linear(colour)).map((c) => Math.min(1, Math.max(0, c))));

/** The WCAG contrast ratio. */
export function contrast(...colours) {
  const [dark, light] = colours.map((colour) => times(TO_XYZ, linear(colour))[1]).sort((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}

function lab(colour) {
  const curve = (share) => (share > 0.008856 ? Math.cbrt(share) : 7.787 * share + 16 / 116);
  const [x, y, z] = times(TO_XYZ, linear(colour)).map((value, i) => curve(value / WHITE[i]));
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

/** From 0 for black to 100 for white, in steps that look even. */
export const lightness = (colour) => lab(colour)[0];

/** The CIE76 distance, of which about 2.3 can just be noticed. */
export const difference = (a, b) => Math.hypot(...lab(a).map((value, i) => value - lab(b)[i]));
