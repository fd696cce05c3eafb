import { Modal, type ModalProps } from '@mantine/core';
import { type ReactNode, useEffect, useState } from 'react';

/** A modal that is open for as long as it is rendered, so that it starts afresh each time. */
export function Dialog(props: Omit<ModalProps, 'opened'>): ReactNode {
  // Mantine hands the focus back only when `opened` turns false, which never happens here.
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  useEffect(() => () => opener?.focus(), [opener]);
  return <Modal opened returnFocus={false} {...props} />;
}
