import { Alert } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef } from 'react';

interface Props {
  color: string;
  icon: Icon;
  headline: string;
  children: ReactNode;
}

/**
 * Opens each step of the dialog. It takes the focus, so that it is read out and scrolled to, and so that a second
 * press of Enter cannot confirm a preview that nobody has read.
 */
export function Notice({ color, icon: Glyph, headline, children }: Props): ReactNode {
  const notice = useRef<HTMLDivElement>(null);
  useEffect(() => {
    notice.current?.focus({ preventScroll: true });
    notice.current?.closest('[role=dialog]')?.scrollTo(0, 0);
  }, []);
  return (
    <Alert
      ref={notice}
      tabIndex={-1}
      data-autofocus
      role="status"
      color={color}
      icon={<Glyph aria-hidden />}
      p="sm"
      style={{ outline: 0 }}
    >
      <b>{headline}</b> {children}
    </Alert>
  );
}
