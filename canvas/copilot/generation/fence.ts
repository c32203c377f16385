/** The options that turn Copilot, a coding agent, into a model that sees two messages and can do nothing. */
import type { CopilotClientOptions, SessionConfig } from '@github/copilot-sdk';
import type { ModelSettings } from './model-settings.js';

/** `folder` is empty, private and about to be deleted. */
export function fencedClient(settings: ModelSettings, folder: string): CopilotClientOptions {
  const options = { workingDirectory: folder, logLevel: 'none', env: runtimeEnvironment(settings) } as const;
  // Empty mode moves Copilot's home and turns the keychain off, which hides a stored login.
  if (settings.usesStoredLogin) return options;
  const { gitHubToken } = settings;
  return { ...options, mode: 'empty', baseDirectory: folder, gitHubToken, useLoggedInUser: false };
}

/** Much of this is the default in empty mode. It is spelled out because the stored login needs the other mode. */
export function fencedSession(
  { model, provider }: ModelSettings,
  folder: string,
  system: string,
): SessionConfig {
  return {
    model,
    provider,
    streaming: true,
    systemMessage: { mode: 'replace', content: system },

    // The transcript goes here, and the user's own hooks, plugins and MCP servers are not found.
    configDirectory: folder,
    workingDirectory: folder,
    enableConfigDiscovery: false,
    skipCustomInstructions: true,
    enableOnDemandInstructionDiscovery: false,
    enableHostGitOperations: false,
    enableFileHooks: false,
    enableSkills: false,
    requestExtensions: false,
    customAgentsLocalOnly: true,
    enableExperimentalMode: false,

    availableTools: [],
    mcpServers: {},
    mcpOAuthTokenStorage: 'in-memory',
    // It is built in, and would be connected to even with none of its tools on offer.
    disabledMcpServers: ['github-mcp-server'],
    onPermissionRequest: () => ({ kind: 'reject' }),

    infiniteSessions: { enabled: false },
    memory: { enabled: false },
    enableSessionStore: false,
    enableSessionTelemetry: false,
    skipEmbeddingRetrieval: true,
    embeddingCacheStorage: 'in-memory',
    remoteSession: 'off',
  };
}

function runtimeEnvironment({ provider, model }: ModelSettings): NodeJS.ProcessEnv {
  // Copilot's own provider variables would overrule the sign-in that the page names.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(COPILOT|CAO_CANVAS)_PROVIDER_/.test(name),
  );
  // With a provider, nothing need go to GitHub. The Copilot CLI starts offline only if it is told of one too.
  const offline = provider && {
    COPILOT_OFFLINE: 'true',
    COPILOT_PROVIDER_BASE_URL: provider.baseUrl,
    COPILOT_MODEL: model,
  };
  // Where the user has Copilot export traces, they would be a transcript that outlives the folder.
  const untraced = { OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: 'false' };
  return { ...Object.fromEntries(inherited), ...offline, ...untraced };
}
