import { editor } from './monaco.js';

/** Primer's code colours. Monaco takes only literal ones. */
const palettes = {
  light: {
    base: 'vs',
    page: 'ffffff',
    text: '1f2328',
    muted: '59636e',
    line: 'f6f8fa',
    guide: 'e6eaef',
    border: 'd1d9e0',
    key: '116329',
    string: '0a3069',
    constant: '0550ae',
  },
  dark: {
    base: 'vs-dark',
    page: '0d1117',
    text: 'f0f6fc',
    muted: '9198a1',
    line: '151b23',
    guide: '262c36',
    border: '3d444d',
    key: '7ee787',
    string: 'a5d6ff',
    constant: '79c0ff',
  },
} as const;

for (const [name, palette] of Object.entries(palettes)) {
  editor.defineTheme(`primer-${name}`, {
    base: palette.base,
    inherit: true,
    rules: [
      { token: 'type', foreground: palette.key },
      { token: 'string.yaml', foreground: palette.string },
      { token: 'number', foreground: palette.constant },
      { token: 'keyword', foreground: palette.constant },
      { token: 'comment', foreground: palette.muted },
    ],
    colors: {
      'editor.background': `#${palette.page}`,
      'editor.foreground': `#${palette.text}`,
      foreground: `#${palette.text}`,
      'editorWidget.background': `#${palette.line}`,
      'editorWidget.foreground': `#${palette.text}`,
      'editorWidget.border': `#${palette.border}`,
      'widget.border': `#${palette.border}`,
      'editor.rangeHighlightBackground': `#${palette.guide}99`,
      'editor.lineHighlightBackground': `#${palette.line}`,
      'editorIndentGuide.background1': `#${palette.guide}`,
      'editorBracketHighlight.foreground1': `#${palette.muted}`,
      'editorBracketHighlight.foreground2': `#${palette.muted}`,
      'editorBracketHighlight.foreground3': `#${palette.muted}`,
      'editorLineNumber.foreground': `#${palette.muted}`,
      'editorLineNumber.activeForeground': `#${palette.text}`,
    },
  });
}

/** Monaco has one theme for all the editors of a page. */
export function applyTheme(theme: keyof typeof palettes): void {
  editor.setTheme(`primer-${theme}`);
}
