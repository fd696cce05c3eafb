import { Badge, Code, Text } from '@mantine/core';
import { IconFlask } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Schemas } from '../../api/client.js';
import { Row, Rows } from '../../ui/rows.js';
import { Section } from '../../ui/section.js';
import { EmptyState } from '../../ui/states.js';
import { TimeAgo } from '../../ui/time.js';
import { labelOf } from '../../ui/words.js';

type TestEvent = Schemas['TestEventDto'];

function titleOf({ type, kind, name = '', element }: TestEvent): string {
  const target = element?.text ? `“${element.text}”` : `<${element?.tag ?? 'element'}>`;
  return {
    pageview: 'Page view',
    click: `Click on ${target}`,
    problem: `${labelOf(kind ?? 'problem')} click on ${target}`,
    custom: `Event “${name}”`,
  }[type];
}

function detailsOf({ host = '', path = '', query, source, message, props = {}, revenue }: TestEvent): string {
  const details = [
    `${host}${path}${query ? `?${query}` : ''}`,
    source && `from ${source}`,
    message,
    ...Object.entries(props).map(([key, value]) => `${key}: ${value}`),
    revenue && `${revenue.amount} ${revenue.currency}`,
  ];
  return details.filter(Boolean).join(' · ');
}

export function TestEvents({ events }: { events: TestEvent[] }): ReactNode {
  return (
    <Section
      title="Test events"
      description={
        <>
          From localhost, or from a snippet with <Code>data-test</Code>. They show what would be stored, and enter no
          total.
        </>
      }
    >
      {events.length === 0 ? (
        <EmptyState
          icon={IconFlask}
          title="No test events yet"
          description="Click around on your development server, and each event shows here with the features and funnel steps that it matches."
        />
      ) : (
        <Rows label="Test events">
          {events.map((event, index) => (
            <Row
              key={index}
              title={titleOf(event)}
              details={detailsOf(event)}
              badges={[
                ...event.rules.map(({ id, name }) => <Badge key={id}>{name}</Badge>),
                ...event.funnelSteps.map(({ funnelId, name, step }) => (
                  <Badge key={`${funnelId} ${step}`} color="blue">
                    {name}, step {step}
                  </Badge>
                )),
              ]}
            >
              <Text size="sm" c="dimmed">
                <TimeAgo instant={event.at} />
              </Text>
            </Row>
          ))}
        </Rows>
      )}
    </Section>
  );
}
