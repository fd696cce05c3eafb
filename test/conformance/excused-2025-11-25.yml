# What needs the suite's own fixtures. The run fails if anything else fails, or if one of these passes.
server:
  # They call the suite's own tools, such as test_simple_text.
  - tools-call-simple-text
  - tools-call-image
  - tools-call-audio
  - tools-call-embedded-resource
  - tools-call-mixed-content
  - tools-call-error
  - tools-call-with-progress
  - tools-call-with-logging
  - tools-call-sampling
  - tools-call-elicitation
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
  # They name the suite's own prompts, such as test_simple_prompt.
  - completion-complete
  - prompts-get-simple
  - prompts-get-with-args
  - prompts-get-embedded-resource
  - prompts-get-with-image
  # They name the suite's own test:// resources.
  - resources-read-text
  - resources-read-binary
  - resources-templates-read
  - resources-subscribe
  - resources-unsubscribe
  # The one exception: a warning that there is no session id to test with, as the server keeps no sessions.
  - server-sse-multiple-streams:server-sse-multiple-streams-session
