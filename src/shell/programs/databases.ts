// Database clients. What they are told to run is an `evaluate` of SQL, or of the store's own commands.
import type { Call, Program, Programs } from '../call.js';
import { concat, withText, type Value } from '../value.js';

function runStatements(call: Call, statements: readonly Value[], files: readonly Value[]): void {
  const piped = statements.length + files.length === 0 && call.context.stdin ? [call.stdin] : [];
  const included = [...statements, ...piped].flatMap((code) => includedFiles(code));
  for (const code of [...statements, ...piped]) call.evaluate('sql', code);
  for (const file of [...files, ...included]) call.evaluate('sql', call.read(file));
}

function includedFiles(code: Value): Value[] {
  return [...code.text.matchAll(/^(?:\\ir?|\.read|source) +([^\s;]+)/gm)].map(([, name = '']) => withText(code, name));
}

function client(options: string): Program {
  return { options, read: (call) => runStatements(call, call.values('command'), call.values('file')) };
}

export const databases: Programs = {
  'psql pgcli': client('c|command= f|file= h|host= p|port= U|username= d|dbname= v|set= o|output= F= P='),
  'mysql mariadb mycli': client('e|execute|command= h|host= P|port= u|user= p|password=? D|database= S|socket='),
  sqlcmd: client('Q|q|command= i|file= S= U= P= d='),
  'clickhouse-client cqlsh cockroach snowsql': client('q|query|e|execute|command= f|file='),
  'mongosh mongo': client('eval|command= f|file= u|username= p|password= host= port='),
  'sqlite3 duckdb': {
    singleDash: true,
    options: 'cmd|c|command= init|file= separator=',
    read: (call) => runStatements(call, [...call.values('command'), ...call.operands.slice(1)], call.values('file')),
  },
  'redis-cli valkey-cli': {
    options: 'h= p= a= n= u= user= pass=',
    read: (call) =>
      runStatements(call, call.operands.length > 0 ? [concat(call.operands, call.context.site.span, ' ')] : [], []),
  },
};
