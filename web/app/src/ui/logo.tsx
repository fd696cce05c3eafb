import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import logo from '../theme/logo.svg';

export function Logo({ size = 28, compactOnPhones }: { size?: number; compactOnPhones?: boolean }): ReactNode {
  return (
    <Group component="span" gap={size / 3} wrap="nowrap">
      <img src={logo} alt="" width={size} height={size} />
      <Text span fz={size * 0.64} fw={700} lts="-0.025em" visibleFrom={compactOnPhones ? 'xs' : undefined}>
        Tallyback
      </Text>
    </Group>
  );
}
