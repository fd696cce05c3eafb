import { Button } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useHasRole, useProject } from '../../shell/project.js';
import { PageHeading } from '../../ui/page-heading.js';
import { RangePicker } from '../shared/range-picker.js';
import { ClickedElements } from './clicked-elements.js';
import type { Rule, RuleDraft } from './conditions.js';
import classes from './features.module.css';
import { BLANK_CONDITION } from './condition-fields.js';
import { RuleEditor } from './rule-editor.js';
import { RuleList } from './rule-list.js';

export function FeaturesPage(): ReactNode {
  const { timezone } = useProject();
  const [edited, setEdited] = useState<Rule | RuleDraft>();
  const onEdit = useHasRole('editor') ? setEdited : undefined;
  return (
    <>
      <PageHeading title="Features" description="Name what people click. A name counts past clicks too.">
        <RangePicker timezone={timezone} />
        {onEdit && (
          <Button
            leftSection={<IconPlus size={16} aria-hidden />}
            onClick={() => onEdit({ name: '', conditions: [BLANK_CONDITION] })}
          >
            New feature
          </Button>
        )}
      </PageHeading>
      <div className={classes.columns}>
        <ClickedElements onEdit={onEdit} />
        <RuleList onEdit={onEdit} />
      </div>
      {edited && <RuleEditor rule={edited} onClose={() => setEdited(undefined)} />}
    </>
  );
}
