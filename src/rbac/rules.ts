// How the API server matches one rule against one request.
import type { PolicyRule } from './objects.js';

export interface ResourceAccess {
  verb: string;
  group: string;
  /** With its subresource, if any: `pods/exec`. */
  resource: string;
  /** Only an access review can set this to anything but the part of `resource` after its slash. */
  subresource?: string;
  namespace?: string;
  name?: string;
}

export interface UrlAccess {
  verb: string;
  path: string;
}

export type Access = ResourceAccess | UrlAccess;

export function ruleAllows(rule: PolicyRule, access: Access): boolean {
  if ('path' in access) return listed(rule.verbs, access.verb) && pathMatches(rule, access.path);
  return ruleReaches(rule, access) && (!rule.resourceNames || rule.resourceNames.includes(access.name ?? ''));
}

/** Whether the rule allows this on at least the objects that it names. */
export function ruleReaches(rule: PolicyRule, access: ResourceAccess): boolean {
  return listed(rule.apiGroups, access.group) && listed(rule.verbs, access.verb) && resourceMatches(rule, access);
}

function listed(values: readonly string[] | undefined, wanted: string): boolean {
  return values !== undefined && (values.includes(wanted) || values.includes('*'));
}

function resourceMatches({ resources }: PolicyRule, { resource, subresource }: ResourceAccess): boolean {
  if (listed(resources, resource)) return true;
  const part = subresource ?? (resource.includes('/') ? resource.slice(resource.indexOf('/') + 1) : '');
  return part !== '' && resources !== undefined && resources.includes(`*/${part}`);
}

function pathMatches({ nonResourceURLs = [] }: PolicyRule, path: string): boolean {
  return nonResourceURLs.some((url) => url === path || (url.endsWith('*') && path.startsWith(withoutStars(url))));
}

function withoutStars(url: string): string {
  let end = url.length;
  while (url[end - 1] === '*') end--;
  return url.slice(0, end);
}
