// Programs that fetch and send.
import type { Call, Programs } from '../call.js';
import { baseName } from '../paths.js';
import { concat, HOLE, withText, type Value } from '../value.js';
import { destinations } from './file-tools.js';

const CREDENTIAL_HEADER = /^(?:(?:proxy-)?authorization|[\w-]{0,40}(?:key|token|auth|secret)[\w-]{0,40}):/i;

interface Request {
  urls: readonly Value[];
  bodies: readonly Value[];
  headers: readonly Value[];
  logins: readonly Value[];
  method?: string;
}

function request(call: Call, { urls, bodies, headers, logins, method }: Request): Value {
  const verb = method?.toUpperCase() ?? (bodies.length > 0 ? 'POST' : 'GET');
  const responses = urls.map((url) => {
    for (const body of bodies) call.send(url, body);
    for (const login of logins) call.send(url, login, 'credential');
    for (const header of headers) {
      if (CREDENTIAL_HEADER.test(header.text)) call.send(url, header, 'credential');
      else if (header.origins.length > 0) call.send(url, header, 'header');
    }
    if (url.origins.length > 0 && url.text.lastIndexOf(HOLE) > 0) call.send(url, url, 'url');
    return call.fetch(url, verb === 'GET' ? undefined : verb);
  });
  return concat(responses, call.context.site.span);
}

/** `@file` and `name=@file` stand for the file's content. */
function withFileContent(call: Call, field: Value): Value {
  const marker = /^(?:[\w.[\]-]{0,100}=?@|[\w.[\]-]{1,100}=<)/.exec(field.text)?.[0];
  const [path = ''] = field.text.slice(marker?.length).split(';', 1);
  return marker ? call.read({ ...field, text: path }) : field;
}

function save(call: Call, content: Value, file: Value | undefined): Value {
  if (!file || file.text === '-') return content;
  call.write(file, 'replace', { content });
  return call.literal('');
}

function remoteName(url: Value | undefined, folder: Value | undefined): Value | undefined {
  const [address = ''] = url?.text.split(/[?#]/, 1) ?? [];
  return url && withText(url, `${folder?.text ?? '.'}/${baseName(address)}`);
}

function curl(call: Call): Value {
  const urls = [...call.operands, ...call.values('url')];
  const local = urls.filter(({ text }) => text.startsWith('file://'));
  if (local.length > 0) return call.input(local.map((url) => withText(url, url.text.slice('file://'.length))));
  for (const key of call.values('key', 'cert', 'netrc-file')) call.read(key, { loaded: true });
  const fields = call.values('data', 'form').map((field) => withFileContent(call, field));
  const uploads = call.values('upload-file').map((path) => call.read(path));
  const response = request(call, {
    urls,
    bodies: [...fields, ...call.values('data-raw'), ...uploads],
    headers: call.values('header', 'user-agent', 'referer', 'cookie').map((header) => withFileContent(call, header)),
    logins: call.values('user'),
    method: call.value('request')?.text,
  });
  return save(
    call,
    response,
    call.has('remote-name') ? remoteName(urls[0], call.value('output-dir')) : call.value('output'),
  );
}

function wget(call: Call): Value {
  const response = request(call, {
    urls: call.operands,
    bodies: [...call.values('post-data'), ...call.values('post-file').map((path) => call.read(path))],
    headers: call.values('header', 'user-agent'),
    logins: call.values('password'),
    method: call.value('method')?.text,
  });
  if (call.has('spider')) return response;
  return save(
    call,
    response,
    call.value('output-document') ?? remoteName(call.operands[0], call.value('directory-prefix')),
  );
}

function httpie(call: Call): Value {
  const hasMethod = /^[A-Z]+$/.test(call.word(0));
  const [url, ...items] = call.operands.slice(hasMethod ? 1 : 0);
  const headers = items.filter(({ text }) => /^[\w-]+:(?!=)/.test(text));
  const fields = items.filter((item) => !headers.includes(item)).map((item) => withFileContent(call, item));
  const bodies = call.context.stdin ? [...fields, call.stdin] : fields;
  const method = hasMethod ? call.word(0) : undefined;
  return save(
    call,
    request(call, { urls: url ? [url] : [], bodies, headers, logins: call.values('auth'), method }),
    call.value('output'),
  );
}

function netcat(call: Call): Value | undefined {
  const address = call.has('listen') ? call.literal('0.0.0.0') : call.operands[0];
  if (!address || call.has('z')) return undefined;
  if (call.context.stdin) call.send(address, call.stdin);
  const received = call.fetch(address);
  return call.has('exec') ? call.evaluate('shell', received) : received;
}

function socat(call: Call): Value | undefined {
  const peer = call.operands.find(({ text }) => /^(?:tcp|udp|openssl|ssl)/i.test(text));
  if (!peer) return undefined;
  const address = withText(peer, peer.text.slice(peer.text.indexOf(':') + 1));
  const file = call.operands.find(({ text }) => /^(?:file|open):/i.test(text));
  const data = file ? call.read(withText(file, file.text.slice(5).split(',', 1).join(''))) : call.context.stdin;
  if (data) call.send(address, data);
  const received = call.fetch(address);
  return call.operands.some(({ text }) => /^(?:exec|system):/i.test(text))
    ? call.evaluate('shell', received)
    : received;
}

function ssh(call: Call): Value | undefined {
  const [host, ...command] = call.operands;
  if (!host) return undefined;
  for (const key of call.values('i')) call.read(key, { loaded: true });
  if (call.context.stdin) call.send(host, call.stdin);
  const there = call.with({ remote: 'host', cwd: call.literal('/~') });
  if (command.length > 0) there.evaluateWords(command);
  else if (call.context.stdin) there.evaluate('shell', call.stdin);
  return call.fetch(host);
}

const isRemote = ({ text }: Value): boolean => /^[^/:]+:/.test(text);

/** Copies between this machine and anywhere that `isElsewhere` picks out. */
export function transfer(call: Call, operands: readonly Value[], isElsewhere = isRemote): void {
  const target = operands.at(-1);
  if (!target || call.has('dry-run')) return;
  for (const [from, inside] of destinations(call, operands)) {
    const to = call.program !== 'scp' && from.text.endsWith('/') ? target : inside;
    const content = isElsewhere(from) ? call.fetch(from) : call.read(from, { recursive: true });
    if (isElsewhere(target)) call.send(target, content);
    else call.write(to, 'replace', isElsewhere(from) ? { content } : { from, recursive: call.isFolder(from) });
    if (!isElsewhere(target) && call.options.some(({ name }) => name.startsWith('del')))
      call.delete(to, { recursive: true });
    if (call.has('remove-source-files') && !isElsewhere(from)) call.delete(from, { recursive: true });
  }
}

function lookUpName(call: Call): Value {
  const names = call.operands.filter(({ text }) => text.includes('.') && !text.startsWith('@'));
  for (const name of names.filter(({ origins }) => origins.length > 0)) {
    const domain = name.text.slice(name.text.lastIndexOf(HOLE) + 1).replace(/^\./, '');
    if (domain) call.send(withText(name, domain), name, 'url');
  }
  return concat(
    names.map((name) => call.fetch(name)),
    call.context.site.span,
  );
}

function mail(call: Call): void {
  const data = concat([call.stdin, ...call.values('a', 'A').map((path) => call.read(path))], call.context.site.span);
  for (const address of call.operands) call.send(address, data);
}

export const network: Programs = {
  curl: {
    options:
      'd|data-binary|data-ascii|data-urlencode|json|data= form-string|data-raw= F|form= T|upload-file= H|header= A|user-agent= e|referer= b|cookie= c|cookie-jar= oauth2-bearer|u|user= X|request= o|output= O|remote-name output-dir= url= w|write-out= m|max-time= connect-timeout= retry= retry-delay= retry-max-time= x|proxy= K|config= E|cert= key= cacert= netrc-file= D|dump-header= r|range= resolve= unix-socket= proto= max-redirs= limit-rate= C= aws-sigv4=',
    read: curl,
  },
  wget: {
    options:
      'O|output-document= P|directory-prefix= body-data|post-data= body-file|post-file= header= U|user-agent= user= password= method= o= t|tries= T|timeout= i= e= l= w=',
    read: wget,
  },
  'http https xh': { options: 'a|auth= o|output= A= session=', read: httpie },
  'nc ncat netcat telnet': { options: 'l|listen e|c|sh-exec|exec= p= w= q= s= x= i=', read: netcat },
  socat: { read: socat },
  ssh: { options: 'i= p= l= o= F= J= L= R= D= b= c= E= m= S= W=', stopAt: 2, read: ssh },
  scp: { options: 'i= P= o= F= J= l= c= S=', read: (call) => transfer(call, call.operands) },
  rsync: {
    options: 'e|rsh= n|dry-run exclude= include= f|filter= exclude-from= files-from= chmod= port=',
    read: (call) => transfer(call, call.operands),
  },
  'dig nslookup host ping': { options: 'c= t= W=', read: lookUpName },
  'mail mailx sendmail mutt': { options: 's= a= A= r= f=', read: mail },
};
