/** A valid preview that gets no advice. */
export const costPreview = `language-version: "0.1.0"
dashboard:
  id: costs
  title: Costs
  queries:
    - name: spend
      subject: Credits by workflow.
      from: runs
      aggregate:
        by:
          - workflow
        values:
          - field: aic-total
            reducer: sum
            as: aic
      order-by:
        - field: aic
          direction: desc
      limit: 20
  pages:
    - id: query-preview
      kind: custom
      views:
        - id: bars
          title: Credits
          mark: chart
          data:
            source: spend
            limit: 20
          encoding:
            x:
              field: workflow
            y:
              field: aic
  defaults:
    scope:
      repositories:
        - app
`;

/** The preview with the first occurrence of each text replaced. */
export function edited(...replacements) {
  return replacements.reduce((text, [before, after]) => {
    if (!text.includes(before)) throw new Error(`The preview has no "${before}".`);
    return text.replace(before, () => after);
  }, costPreview);
}

export const unorderedPreview = edited([
  '      order-by:\n        - field: aic\n          direction: desc\n',
  '',
]);
