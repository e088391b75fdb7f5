import { ContractError, ScopeError, ToolNotAllowedError } from './errors.js';
import type { EvidenceTool, Inquiry, ToolDescription } from './ports.js';
import type { Read } from './record.js';

const MAX_ARGUMENT_LENGTH = 128;

interface Request {
  tool: string;
  arguments: Record<string, unknown>;
}

export function isSameRead(read: Read, other: Request): boolean {
  if (read.tool !== other.tool) return false;
  const names = Object.keys(read.arguments);
  if (names.length !== Object.keys(other.arguments).length) return false;
  return names.every((name) => read.arguments[name] === other.arguments[name]);
}

/** The policy's own copy of the requested read, with its tool. Throws unless the policy names exactly this read. */
export function authorize(request: Request, { policy, source }: Inquiry): { read: Read; tool: EvidenceTool } {
  const tool = policy.allowedTools.includes(request.tool) ? source.tools[request.tool] : undefined;
  if (!tool) throw new ToolNotAllowedError('The planner asked for a tool that is not allowed.');
  const read = policy.scope.find((permitted) => isSameRead(permitted, request));
  if (read) return { read, tool };
  if (!fitsParameters(request.arguments, tool)) throw new ContractError('The planner gave a tool the wrong arguments.');
  throw new ScopeError('The planner asked for something outside the scope of this investigation.');
}

function fitsParameters(args: Record<string, unknown>, { parameters }: EvidenceTool): boolean {
  const fits = (name: string): boolean => {
    const value = args[name];
    return typeof value === 'string' && value.length <= MAX_ARGUMENT_LENGTH && (value !== '' || name === 'namespace');
  };
  return Object.keys(args).length === parameters.length && parameters.every(fits);
}

/** What a planner is told about the tools that it may ask for. */
export function describeTools({ policy, source }: Inquiry): ToolDescription[] {
  return Object.entries(source.tools)
    .filter(([name]) => policy.allowedTools.includes(name))
    .map(([name, { description, parameters }]) => ({ name, description, parameters: [...parameters] }));
}
