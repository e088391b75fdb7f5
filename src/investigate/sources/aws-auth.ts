// The ConfigMap with which EKS maps IAM identities to Kubernetes users and groups.
import { BollardError } from '../../core/errors.js';
import { parseYaml } from '../../core/yaml-file.js';
import type { IamMapping } from './events.js';
import { fieldsOf, textOf, textsOf, type Fields } from './fields.js';

export const AWS_AUTH = { kind: 'ConfigMap', namespace: 'kube-system', name: 'aws-auth' } as const;

export function readIamMappings(configMap: Fields): IamMapping[] {
  const data = fieldsOf(configMap.data);
  const identities = [...entriesOf(data, 'mapRoles'), ...entriesOf(data, 'mapUsers')].map(readMapping);
  const accounts = entriesOf(data, 'mapAccounts').map(readAccount);
  return [...identities, ...accounts];
}

function entriesOf(data: Fields, key: string): unknown[] {
  const { value } = parseYaml(textOf(data[key]) ?? '', `aws-auth ${key}`);
  if (value === null || Array.isArray(value)) return value ?? [];
  throw new BollardError(`${key} in aws-auth is not a list`);
}

function readAccount(id: unknown): IamMapping {
  if (typeof id !== 'string' && typeof id !== 'number')
    throw new BollardError('mapAccounts in aws-auth must list account ids');
  return { arn: `arn:aws:iam::${id}:*`, groups: [] };
}

function readMapping(entry: unknown): IamMapping {
  // The authenticator matches keys in any case.
  const fields = Object.fromEntries(Object.entries(fieldsOf(entry)).map(([key, value]) => [key.toLowerCase(), value]));
  const arn = textOf(fields.rolearn) ?? textOf(fields.userarn);
  if (!arn) throw new BollardError('an entry of aws-auth has no rolearn or userarn');
  return { arn, username: textOf(fields.username), groups: textsOf(fields.groups) };
}
