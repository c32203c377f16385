/** The keys of a view that only charts have. */
import * as z from 'zod';
import {
  descriptionsOf,
  exactlyOneOf,
  flag,
  listOf,
  mapping,
  oneOf,
  optional,
  required,
  wholeNumber,
} from './building-blocks.js';
import { chartTypes, layerableCharts } from './chart-types.js';
import { coded, codes } from './error-codes.js';
import { facetField, fieldDefinition } from './field-definition.js';

const chartType = oneOf(descriptionsOf(chartTypes));

/** In a layer, every mistake of form has the code for layers. */
function ofLayers<Schema extends z.ZodType>(schema: Schema): Schema {
  return coded(coded(schema, codes.layer), { unknownKey: codes.layer });
}

export const layerEncoding = mapping({
  x: optional(fieldDefinition, 'The position along the horizontal axis, which all layers share.'),
  y: optional(fieldDefinition, 'The amount that this layer draws.'),
  color: optional(fieldDefinition, 'Splits this layer into series.'),
  href: optional(fieldDefinition, 'A link field that each point opens.'),
});

const leaf = {
  chart: optional(
    ofLayers(oneOf({ ...descriptionsOf(layerableCharts), rule: 'A level line for each value of y.' })),
    'What this layer draws.',
  ),
  encoding: optional(layerEncoding, 'Channels that replace the inherited ones.'),
};

export interface Layer extends z.infer<z.ZodObject<typeof leaf>> {
  layer?: Layer[];
}

const layers: z.ZodType<Layer[]> = z.lazy(() => ofLayers(listOf(layer))).meta({ id: 'layers' });
const layer = ofLayers(
  mapping({ ...leaf, layer: optional(layers, 'Makes this a group of layers, in place of chart.') }),
);

const yScale = oneOf({
  shared: 'One axis for all layers. The default.',
  independent: 'A scale for each layer.',
});
const scales = ofLayers(
  mapping({ y: required(ofLayers(yScale), 'Whether the layers share their y scale.') }),
);

const facet = facetField.partial().extend({
  row: optional(facetField, 'Makes a row of panels for each value.'),
  column: optional(facetField, 'Makes a column of panels for each value.'),
});

const treemap = mapping({
  method: optional(
    exactlyOneOf({
      squarify: 'Tiles near the given ratio. The default.',
      binary: 'Halves of about equal weight.',
      slicedice: 'Strips that alternate in direction.',
    }),
    'How the area is divided.',
  ),
  ratio: optional(z.number().min(1).max(5), 'The aspect ratio to aim for, 1.618 by default.'),
  padding: optional(z.number().min(0).max(10), 'The gap between tiles on a plane 100 wide, 0.5 by default.'),
});

export const chartKeys = {
  chart: optional(chartType, 'The type of chart. By default, a line when x is temporal and bars otherwise.'),
  facet: optional(
    coded(facet, codes.reference),
    'Splits the chart into panels: by one field, or by row and column.',
  ),
  columns: optional(
    coded(wholeNumber(1, 64), codes.reference),
    'How many panels of a one-field facet fit in a row.',
  ),
  scatter: optional(
    mapping({ cluster: optional(flag, 'Whether dense points may merge. True by default.') }),
    'Settings of a scatter chart.',
  ),
  treemap: optional(treemap, 'Settings of a treemap.'),
  layer: optional(
    layers,
    'Up to eight charts drawn over one another, in place of chart. Later ones lie on top.',
  ),
  resolve: optional(
    ofLayers(mapping({ scale: required(scales, 'The scales of the layers.') })),
    'How layers share scales.',
  ),
};
