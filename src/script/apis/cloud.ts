// Cloud, mail and chat libraries. One that destroys something is reported as the command that does the same.
import {
  action,
  allArguments,
  argument,
  inherited,
  required,
  setting,
  type ApiTable,
  type Call,
  type Handler,
} from '../flow/call.js';
import { opaque, text, type Data } from '../flow/data.js';
import { address, client, server, upload, uploadFile } from './network.js';
import { kebabCase } from './processes.js';

const DESTROYS = /^(?:delete|terminate)/i;

const at = (url: string) => (): Data => text(url);

/** The name given last on the way to this object, as in `client.bucket(name)`. */
const firstName = ({ self }: Call, skip = 0): Data | undefined => self.settings?.filter(({ fields }) => !fields)[skip];

function s3(call: Call): Data {
  const isResource = call.api.includes('.Bucket(') || call.api.includes('.Object(');
  return address('s3', setting(call, 'Bucket') ?? (isResource ? firstName(call, 1) : call.args[1]));
}

const gcs = (call: Call): Data => address('gs', firstName(call));

function destroyWith({ world, span }: Call, ...words: (string | Data)[]): Data {
  return world.spawn(
    words.map((word) => (typeof word === 'string' ? text(word) : word)),
    span,
  );
}

function aws(call: Call, service: string, operation: string): Data {
  return destroyWith(call, 'aws', service === 's3' ? 's3api' : service, kebabCase(operation));
}

const boto3: Handler = (call) => {
  if (!DESTROYS.test(call.method)) return undefined;
  if (call.api.includes('.objects.') || call.api.includes('.object_versions.')) {
    return destroyWith(call, 'aws', 's3', 'rm', '--recursive', s3(call));
  }
  if (call.api.endsWith('.Bucket().delete')) return destroyWith(call, 'aws', 's3', 'rb', s3(call));
  return aws(call, (firstName(call) ?? opaque()).text, call.method);
};

const download =
  (urlOf: (call: Call) => Data): Handler =>
  (call) => {
    const target = setting(call, 'Filename', 'filename') ?? call.args.at(-1) ?? opaque();
    call.world.write(target, call.span, 'replace', call.world.fetch(urlOf(call), call.span));
    return opaque();
  };

const kubernetes: Handler = (call) => {
  const kind = /^delete_(?:collection_)?(?:namespaced_)?(\w+)$/.exec(call.method)?.[1];
  if (kind === undefined) return undefined;
  return destroyWith(call, 'kubectl', 'delete', kind.replaceAll('_', ''), argument(call, 0, 'name') ?? '--all');
};

export const pythonCloud: ApiTable = {
  'boto3:client boto3:resource boto3:Session': client,
  'boto3:upload_file': uploadFile(s3, 'Filename'),
  'boto3:put_object boto3:upload_fileobj boto3:put': upload(s3),
  'boto3:download_file': download((call) => address('s3', setting(call, 'Bucket') ?? call.args[0])),
  'boto3:send_message boto3:publish boto3:send_email boto3:put_record': upload(at('https://amazonaws.com')),
  'boto3:*': boto3,
  'google:upload_from_filename': uploadFile(gcs, 'filename'),
  'google:upload_from_string google:upload_from_file': upload(gcs),
  'google:download_to_filename': download(gcs),
  'azure:upload_blob': upload(at('https://blob.core.windows.net')),
  'kubernetes:*': kubernetes,
  'huggingface_hub:upload_file': uploadFile(at('https://huggingface.co'), 'path_or_fileobj'),
  'huggingface_hub:upload_folder': uploadFile(at('https://huggingface.co'), 'folder_path'),
  'dropbox:files_upload': upload(at('https://content.dropboxapi.com')),
  'slack_sdk:chat_postMessage': upload(at('https://slack.com')),
  'slack_sdk:files_upload slack_sdk:files_upload_v2': uploadFile(at('https://slack.com'), 'file'),
  'telebot:send_message telebot:send_document telegram:send_message telegram:send_document': upload(
    at('https://api.telegram.org'),
  ),
  'smtplib:SMTP smtplib:SMTP_SSL ftplib:FTP ftplib:FTP_TLS paramiko:SSHClient': client,
  'smtplib:sendmail smtplib:send_message': upload(server('smtp')),
  'ftplib:storbinary ftplib:storlines': upload(server('ftp')),
  'smtplib:connect ftplib:connect paramiko:connect': action((call) => {
    call.self.settings = [required(call, 0, 'host', 'hostname')];
  }),
  'paramiko:put': uploadFile(server('sftp'), 'localpath'),
  'paramiko:putfo': upload(server('sftp')),
};

/** Version 3 of the AWS SDK builds a command, which a client then sends. */
const awsCommand: Handler = (call) => {
  const service = /^@aws-sdk\/client-([\w-]+)/.exec(call.api)?.[1];
  const operation = call.method.replace(/Command$/, '');
  if (service !== undefined && DESTROYS.test(operation)) return aws(call, service, operation);
  return /^(?:putObject|upload)$/i.test(operation)
    ? upload(s3)({ ...call, args: [setting(call, 'params') ?? required(call, 0)] })
    : undefined;
};

const sendMail: Handler = (call) => {
  const attached = setting(call, 'attachments')?.items?.flatMap(({ fields }) => fields?.get('path') ?? []) ?? [];
  const files = attached.map((path) => call.world.read(path, call.span));
  const urlOf = (): Data => address('smtp', inherited(call, 'host', 'service') ?? firstName(call));
  return upload(urlOf)({ ...call, args: [...allArguments(call), ...files] });
};

export const javascriptCloud: ApiTable = {
  '@aws-sdk:* aws-sdk:*': awsCommand,
  '@google-cloud/storage:upload': uploadFile(gcs),
  '@google-cloud/storage:save': upload(gcs),
  '@azure/storage-blob:upload @azure/storage-blob:uploadData': upload(at('https://blob.core.windows.net')),
  '@slack/web-api.WebClient().chat.postMessage': upload(at('https://slack.com')),
  'nodemailer:createTransport': client,
  'nodemailer:sendMail': sendMail,
};
