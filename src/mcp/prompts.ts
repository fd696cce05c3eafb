import type { DynamicPromptDefinition } from '@rekog/mcp-nest';
import { z } from 'zod';

type PromptArguments = Record<string, string | undefined>;

const project = z.string().optional().describe("The project's name or id");

const inProject = ({ project }: PromptArguments): string =>
  project
    ? `Work in the Tallyback project ${JSON.stringify(project)}; list_projects gives its id.`
    : 'Find my Tallyback project with list_projects, and ask me if there are several.';

function prompt(
  definition: Omit<DynamicPromptDefinition, 'handler'>,
  write: (args: PromptArguments) => string,
): DynamicPromptDefinition {
  return {
    ...definition,
    handler: (args = {}) => ({
      description: definition.description,
      messages: [{ role: 'user', content: { type: 'text', text: `${inProject(args)}\n${write(args)}` } }],
    }),
  };
}

export const PROMPTS = [
  prompt(
    {
      name: 'track_flow',
      title: 'Set up tracking for a flow',
      description: 'Makes the rules, funnel and dashboard for one flow, as one run that can be undone.',
      parameters: z.object({ flow: z.string().describe('The flow, such as "checkout" or "sign-up"'), project }),
    },
    ({ flow }) => `Set up tracking for ${flow ? `this flow: ${JSON.stringify(flow)}` : 'a flow; ask me which'}.
1. Check with get_install_status that events arrive. If none do, give me the snippet and stop.
2. See what exists with export_setup, and reuse it. Find the flow's pages, clicks and events with query_stats, list_clicked_elements and list_events.
3. Try each rule with preview_rule and the steps with preview_funnel.
4. Start one run with start_setup_run. Preview the rules, the funnel and a dashboard with apply_setup, show me the preview, and apply it when I agree.
5. Tell me what you made, that the funnel counts from today, and that the run can be undone.`,
  ),
  prompt(
    {
      name: 'review_week',
      title: 'Review the week',
      description: 'Says what changed in the last seven days and why, without changing anything.',
      parameters: z.object({ project }),
    },
    () => `Review the last seven days. Change nothing.
1. Compare them with the week before, using get_overview.
2. Explain the largest movements with query_stats, by source, page and device. Look at list_annotations for known causes.
3. Check each funnel with get_funnel_report, new trouble with list_click_problems, and changes to the setup with list_setup_runs.
4. Give me the three findings that matter most, with their figures and one next step each. Say where a figure is not exact or days are missing.`,
  ),
  prompt(
    {
      name: 'triage_click_problems',
      title: 'Triage click problems',
      description: 'Ranks rage, dead, slow and error clicks, and records what to fix or ignore.',
      parameters: z.object({ project }),
    },
    () => `Triage the click problems of the last 30 days.
1. List the open ones with list_click_problems. Take reopened ones first, then those that hit the most visitors.
2. For the worst, read pages, browsers, devices and message with get_click_problem, and name the likely cause.
3. Propose for each: fix, ignore or watch.
4. When I agree, start one run with start_setup_run and record it with set_click_problem_status, with a note. Mark a problem fixed only once its fix is live.`,
  ),
];
