import type { Unit } from '../../../validators/schema/document.js';

const MOST_DECIMALS = 20;
const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
const dollars = new Intl.NumberFormat('en-US', {
  style: 'currency',
  currency: 'USD',
  maximumFractionDigits: 3,
});

const unitFormats: Record<NonNullable<Unit['format']>, (value: number, unit: Unit) => string> = {
  number: formatRounded,
  duration: (seconds) => formatDuration(seconds),
  usd: (value) => dollars.format(Math.ceil(withoutNoise(value * 1000)) / 1000 || 0),
  aicc: (credits, unit) => dollars.format(roundToMultiple(credits, unit.significant) / 100),
  bytes: formatBytes,
  'compact-number': (value) => compact.format(value),
};

/** Writes a number as its unit says. Without one, fractions keep two or three decimals. */
export function formatNumber(value: number, unit?: Unit): string {
  if (!unit)
    return Number.isInteger(value)
      ? String(value)
      : roundToMultiple(value, 0.001).toFixed(3).replace(/0$/, '');
  return unit.format ? unitFormats[unit.format](value, unit) : `${formatRounded(value, unit)} ${unit.symbol}`;
}

/** The two largest parts of a length of time: `45s`, `1m 30s`, `1h 23m`, `1d 3h`. */
export function formatDuration(seconds: number): string {
  const rounded = roundToMultiple(seconds, 1);
  const sign = rounded < 0 ? '-' : '';
  const total = Math.abs(rounded);
  const minutes = Math.floor(total / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 24) return `${sign}${Math.floor(hours / 24)}d ${hours % 24}h`;
  if (hours > 0) return `${sign}${hours}h ${minutes % 60}m`;
  return minutes > 0 ? `${sign}${minutes}m ${total % 60}s` : `${sign}${total}s`;
}

function formatBytes(bytes: number): string {
  const symbols = ['B', 'KB', 'MB', 'GB', 'TB', 'PB'];
  const scaledTo = (step: number): number => Number((bytes / 1000 ** step).toFixed(step === 0 ? 0 : 1));
  let step = 0;
  while (step < symbols.length - 1 && Math.abs(scaledTo(step)) >= 1000) step++;
  return `${scaledTo(step)} ${symbols[step]}`;
}

function formatRounded(value: number, { significant }: Unit): string {
  return roundToMultiple(value, significant).toFixed(decimalsOf(significant));
}

/** Halves go away from zero, and the result is never negative zero. */
function roundToMultiple(value: number, step: number): number {
  return Math.sign(value) * Math.round(withoutNoise(Math.abs(value) / step)) * step || 0;
}

/** 1.005 / 0.01 is 100.49999999999999 in binary, which would round the wrong way. */
function withoutNoise(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(15));
}

function decimalsOf(step: number): number {
  const [digits = '', exponent] = step.toExponential().split('e');
  const decimals = (digits.split('.')[1]?.length ?? 0) - Number(exponent);
  return Math.min(Math.max(decimals, 0), MOST_DECIMALS);
}
