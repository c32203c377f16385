// This runs on the user's own Node. Before version 22, loading the plugin's SQLite crashes it without a word.
if (parseInt(process.versions.node, 10) < 22) {
  process.stderr.write(
    `The cao-canvas MCP server needs Node.js 22 or later, and "node" on your PATH is ${process.version}; ` +
      'install a newer one from https://nodejs.org and restart Copilot. The canvas itself works without it.\n',
  );
  process.exitCode = 1;
} else {
  import('./lib/canvas-mcp-stdio.js').then(({ serveStdio }) => serveStdio());
}
