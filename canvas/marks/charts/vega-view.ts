import { type Loader, loader, parse, type Spec, type TooltipHandler, View } from 'vega';
import { expressionInterpreter } from 'vega-interpreter';

export interface ViewOptions {
  /** Where to draw, as SVG. Without one the view only exports. */
  container?: Element;
  tooltip?: TooltipHandler;
}

/** Expressions are interpreted, because the page's content security policy forbids `eval`. */
export function createVegaView(spec: Spec, options: ViewOptions = {}): View {
  // Vega writes its own bookkeeping into the rows it is given.
  const runtime = parse(structuredClone(spec), undefined, { ast: true });
  return new View(runtime, {
    ...options,
    expr: expressionInterpreter,
    loader: linksOnlyLoader(),
    renderer: options.container ? 'svg' : 'none',
    hover: true,
  });
}

export async function chartToSvg(spec: Spec): Promise<string> {
  const view = createVegaView(spec);
  try {
    return await view.toSVG();
  } finally {
    view.finalize();
  }
}

function linksOnlyLoader(): Loader {
  return {
    ...loader({ target: '_blank', rel: 'noopener noreferrer' }),
    load: () => Promise.reject(new Error('A chart holds its own rows and loads nothing.')),
  };
}
