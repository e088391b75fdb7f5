// The command lines of clouds and code hosts: enough syntax to find the verb, and the data that they move.
import type { Call, Programs } from '../call.js';
import { withText, type Value } from '../value.js';
import { transfer } from './network.js';

const isBucket = ({ text }: Value): boolean => /^[\w-]+:/.test(text);

function copyObjects(call: Call): void {
  const verb = call.operands.findIndex(({ text }) => /^(?:cp|mv|sync|rsync|copy|copyto|move)$/.test(text));
  const paths = call.operands.slice(verb + 1);
  if (verb >= 0 && paths.some(isBucket)) transfer(call, paths, isBucket);
}

function gh(call: Call): Value | void {
  const verb = `${call.subcommand} ${call.word(0)}`;
  const files = [...call.values('body-file', 'input'), ...(verb === 'gist create' ? call.operands.slice(1) : [])];
  const host = call.literal(verb === 'gist create' ? 'https://gist.github.com' : 'https://api.github.com');
  const fields = call.values('field', 'raw-field').map((field) => {
    const at = field.text.indexOf('=@');
    return at < 0 ? field : call.read(withText(field, field.text.slice(at + 2)));
  });
  const piped = verb === 'gist create' && files.length === 0 ? [call.stdin] : [];
  for (const data of [...files.map((path) => call.read(path)), ...call.values('body'), ...fields, ...piped])
    call.send(host, data);
  if (call.subcommand === 'api' || /^(?:issue|pr) (?:view|list|diff)$/.test(verb)) {
    return call.fetch(withText(host, `${host.text}/${call.subcommand === 'api' ? call.word(0) : call.subcommand}`));
  }
}

export const cloud: Programs = {
  aws: {
    options: 'profile= region= output= endpoint-url= query= exclude= include= acl= dryrun|dry-run',
    read: copyObjects,
  },
  'gcloud gsutil': {
    options: 'project= account= configuration= format= zone= region= filter= n|dry-run',
    read: copyObjects,
  },
  'rclone azcopy s3cmd': { options: 'config= n|dry-run', read: copyObjects },
  az: { options: 'g|resource-group= n|name= subscription= o|output= query=' },
  'terraform tofu terragrunt': { singleDash: true, options: 'var= var-file= target= out= state=' },
  'gh glab': {
    options:
      'R|repo= t|title= b|body= body-file= n|notes= X|method= f|raw-field= F|field= input= H|header= q|jq= B|base= d|desc',
    subcommands: {
      pr: 'F|body-file= d|delete-branch f|fill',
      issue: 'F|body-file=',
      gist: 'd|desc= f|filename=',
      repo: '',
    },
    read: gh,
  },
};
