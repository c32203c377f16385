import type { Icon } from '@primer/octicons-react';
import { Blankslate } from '@primer/react/experimental';
import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon: Icon;
  title: string;
  children: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Visual, title, children, action }: EmptyStateProps): ReactNode {
  return (
    <Blankslate narrow spacious>
      <Blankslate.Visual>
        <Visual size="medium" />
      </Blankslate.Visual>
      <Blankslate.Heading>{title}</Blankslate.Heading>
      <Blankslate.Description>{children}</Blankslate.Description>
      {action}
    </Blankslate>
  );
}
