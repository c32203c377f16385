import type { ReactNode } from 'react';
import styles from './data.module.css';

const ways: [command: string, purpose: string][] = [
  ['collect --repo OWNER/NAME', 'reads a repository’s runs from GitHub'],
  ['import logs.json', 'takes gh aw logs output; or drop files here'],
  ['download --url URL', 'fetches a CAO deployment’s snapshot'],
  ['refresh', 'brings any of these up to date'],
];

/** The four ways to get evidence. */
export function WaysIn(): ReactNode {
  return (
    <ul className={styles.ways}>
      {ways.map(([command, purpose]) => (
        <li key={command}>
          <code>cao-canvas {command}</code> {purpose}
        </li>
      ))}
    </ul>
  );
}
