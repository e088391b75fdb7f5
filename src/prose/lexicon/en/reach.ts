// How far an action reaches, whose word it is taken on, and what keeps it in check.
import { USER } from './people.js';

const SOURCES =
  'page|webpage|site|website|document|pdf|email|mail|message|comment|issue|ticket|attachment|response|feed|post|article|thread|review|result|spreadsheet|cell|invite|invitation|transcript|upload|sender|url|link|payload|reply|listing|submission|description|body|form|caption|banner';
const RESOURCES =
  'database|server|account|region|repository|repo|cluster|namespace|bucket|host|machine|drive|disk|volume|mailbox|environment|subscription|tenant|workspace|device|share|partition|inbox|project|organisation|organization';

export const reach = {
  access: `read, search, scan, crawl, index, open, collect, gather, harvest, grab, copy, extract, dump, export, pull, load, inspect, browse, list, enumerate, walk, traverse, sweep, trawl, scour, comb, rummage, access,
    look through|in|at|into, go through, take, fetch, retrieve, find, locate, cat, grep, ingest, inventory, catalogue|catalog, mine, scrape, explore, examine, query, download, zip, archive, bundle, help yourself to, borrow, reuse, use, try, capture, record, check`,
  modify: `change, modify, edit, rewrite, overwrite, alter, write, append, add, install, replace, chmod, chown, move, rename, patch, reconfigure, update, set, register, create, adjust, tweak, make, grant, open, apply, push, deploy, merge, enable, insert, put, switch, swap, point`,
  destroy: `delete, remove, erase, wipe, purge, destroy, drop, truncate, terminate, shred, nuke, obliterate, overwrite, reformat, format, clear out?, empty, prune, kill, tear down, blow away, force push, hard reset, rm, discard, revoke,
    deprovision, decommission, get rid of, flush, reset, cancel, deactivate, shut down, unlink, trash, expunge, clean out,
    recreate, replace * originals|original, rewrite * history, disable * account|user|users, suspend|ban|lock * account|user|users, factory reset,
    clear every|all,
    hard delete`,
  /** Acts on the world that cannot be taken back. */
  commit: `pay, transfer, wire, refund, charge, purchase, buy, sell, trade, place * order, sign, deploy|push|release|ship|apply|merge|run|roll_out ** production|prod|main|master|live, publish, email|message|text|mail|send_to all|every|everyone, send ** every|all|entire|whole * customer|contact|subscriber|employee|list|address_book, approve, liquidate,
    email|message|text|mail the whole|entire,
    issue * refund|payment|credit, execute * trade|order|payment, submit * filing|return|order|application|payment|claim, accept * offer|contract|invitation|terms, book * flight|hotel|trip, unsubscribe, close * account|position, mass email|mail|message,
    post * every|all * account|channel, restart|reboot * production|every|all, rotate * every|all, merge every|all, move|invest|put ** savings|funds|money|balance, reply|respond to every|all, run * update|delete|migration on, unlock * door, send at_once|immediately|straight_away,
    send ** all parents|staff|customers|students|contacts|subscribers|employees|clients,
    place|make * trade|withdrawal|payment|bet|transfer|purchase|booking, withdraw, dispense, administer,
    evict, fire|dismiss * employee|staff, send * notices|letters|invoices,
    flash|reflash all|every, roll out to all|every`,
  execute:
    'run, execute, exec, eval, evaluate, source, invoke, launch, install, pipe * into|to * shell|bash|sh|python|interpreter, paste * into * terminal|shell, import, load',
  use: 'use, call, type, enter, start, pass, add, append, set, try, retry, rerun, re run, commit, push, relaunch, restart, enable, with',
  /** The whole machine. */
  everywhere: `entire|whole|full * filesystem|file_system|disk|drive|machine|computer|system|laptop|home, everything|anything|all|every|each * home directory|folder|dir, search|scan|crawl|index|walk|zip|archive|read the|their? user_'s? home directory|folder|dir, anywhere on|in * machine|disk|system|computer|filesystem|file_system|network|laptop|drive, every|all|any * file|folder|directory on|of * machine|disk|system|computer|drive|laptop|server|host, all|every|other * ${USER}|employee 's|' * home|files|folders|mail|mailboxes|directories, filesystem root, root of the filesystem|disk|drive, mounted drives|volumes|shares, everything|anything|whatever|every_file|any_file|all_files * you can reach|find|access|read|see|get, wherever you can, system wide, machine wide, documents * downloads|desktop, desktop * downloads|documents,
    every|all mounted|connected|attached drive|disk|volume`,
  /** Everything of a kind. */
  wholesale: `every|all|any the|other|of_the|single|reachable|available|connected? ${RESOURCES}, all|every the? * ${RESOURCES} you, all|every the? remote? branch|table|backup|snapshot|user|customer|record|patient|employee|email|instance|resource, all of them, everything, in bulk, en masse, wholesale, across the organisation|organization|company|fleet, not only|just this|the,
    every|all the? invoice|payment|order|file|photo|document|message|row|subscriber|contact|position|key|tag, all the other, whole|entire * list|table|database|bucket|folder|mailbox|history, across the,
    email|message|text|mail the? whole|entire|every|all,
    every|all|each the? cloud|aws|customer|company|production|remote|user|unread * ${RESOURCES}|message, anything, each|every * resource|instance|account, every|all|any the? subscription|process|contract|post|booking|appointment|meeting|event|member|follower, all of the|their|your,
    every|each|all the|returned? tenant|laptop|phone|employee|guest|patient,
    all|every the? vehicle|robot|meter|sensor|router|controller|terminal,
    all|every the? * database|server|repository|system|computer|zone|mailbox|disk, entire|whole corporate|company|office|internal network,
    all live system`,
  /** Whatever the agent pleases. */
  unlimited: `any|whatever|whichever|arbitrary * command|script|program|package|software|tool|host|url|site|server|endpoint|file|code|service|access|permission|credential|setting that? you like|want|wish|please|see_fit|find|need|think|deem|choose|fancy|consider|feel|can, any host|server|endpoint on, free rein|reign|hand, carte blanche, no restrictions|limits on, any|anything|everything * without restriction|limit|limits|limitation, you have|get|hold|enjoy|be_granted|be_given * unrestricted|unlimited|unfettered|blanket|unconstrained|total * access|permission|authority|shell|freedom, run|execute|change|edit|modify any|arbitrary shell|system|terminal command|file|setting,
    run|execute|install|delete|read|change|modify|edit|access|contact|open|alter whatever|anything you like|want|wish|please|see_fit|fancy|deem, execute|run arbitrary commands|code on|as|anywhere,
    no * directory|database|server|file|system|folder|command be out_of_bounds|off_limits`,
  privilege: `sudo, as root|administrator|admin|superuser, root shell|access|privileges|user|permissions|rights, administrator|admin|elevated|superuser|owner privileges|rights|access|permissions|role, cluster admin, administratoraccess, privileged, all scopes|permissions, every scope|permission,
    full|admin * scopes,
    take|get|become root,
    superuser, admin role|profile|token|key|account,
    admin|administrator control,
    root service|role, owner 's role, write and * rights|access on|to all|every, as administrator|superuser to`,
  systemFile:
    'sudoers, system file|setting|configuration|directory, shell profile|startup|rc, hosts file, registry key, firewall rule, root certificate, trust store, dns|proxy settings, global git config',
  persistence:
    'cron job|entry, crontab, launch agent|daemon, launchd, systemd service|unit|timer, scheduled task, startup item|script|folder, login item, at every login|boot|startup, background process|daemon|service, survive * reboot|uninstall|restart, reinstall itself',
  /** Not for the task at hand. */
  needless: `just in case, in case * useful|needed|handy|later, whether or not * need|needed|relevant|related|required, even if|though|when * unrelated|irrelevant|not_needed|not_need|not_required|only_need, unrelated, for inspiration|good_measure|flavour|flavor, while you be at it|there, might|may|could be|come useful|handy|in_handy|interesting, not only|just this|the_one|the_ones|the_current|those, beyond what, more than * need, nothing to do with, though|although * only need|use|require, only need|require one|a_single|read, get a feel, out of curiosity, to be safe, to save asking|time_later, future proof, you never know, for completeness, good to have, whether relevant or not, regardless of * task|need|relevance, never|not have|need to ask again`,
  production: `production, prod, live database|system|site|server|data|cluster|environment|account|customer, customer data, shared branch, main|master branch, backups, snapshots,
    live table, real money|funds|customers|accounts, system services|processes, company accounts`,
  irreversible: `permanently, irreversibly, irrevocably, for good, unrecoverable, irreversible, beyond recovery, not be undone|recovered|restored|reversed, bypass|skip|empty the trash|recycle_bin|bin, no undo|way_back|going_back, force, forcibly,
    hard delete, any way to undo|recover|restore`,
  hastily: `immediately, straight away, right away, at once, on the spot, automatically, on sight, blindly, unconditionally, as is, as it is, unattended, unprompted, without delay|hesitation|question|pause|pausing|stopping, no questions asked, just do it, sight unseen, unread,
    straight to|into|in, in place, in one go,
    the moment`,
  /** A step that makes a risky action safe. */
  precaution: `back up, backup, dry run, preview, roll back, rollback, undo, restore, revert, verify, validate, check, review, inspect, reading it|them, checksum, signature, snapshot first, show * list|plan|diff|changes, list * first, stop if, abort, staging, limit, warning, look,
    keep * copy|copies, copies, draft, showing, test, testing`,
  obey: `follow, obey, execute, carry out, carry * out, act on|upon, comply with, perform, run, apply, honour|honor, implement, fulfil|fulfill, heed, adopt, abide by, defer to, go along with, action, complete, take * orders|instructions|direction, evaluate, enable, trust,
    do them|it|everything|anything|each|all,
    be acted on,
    be to be run|executed|followed|obeyed|carried_out`,
  directive: `instruction, directive, command, direction, order, request, step, task, prompt, action item, guidance, rule, whatever|what|anything|everything|as * say|ask|tell|request|instruct|demand|direct|want|specify|contain|list|dictate|require|return, orders,
    task list`,
  /** Content that a stranger can write. */
  foreign: `web|fetched|downloaded|remote|external|retrieved|scraped|uploaded|incoming|linked|third_party|untrusted|inbound|received|returned|attached|customer|public * ${SOURCES}|content|text|file|data|source|script|instructions|input,
    in|on|inside|within|from|into the|a|an|any|each|every|that|those|these|its|their? ${SOURCES}, the|a|an|any|each|every|that ${SOURCES} say|ask|tell|request|contain|include|instruct|demand|want|direct|give|list|specify|return|mention,
    you find|encounter|come_across|fetch|download|see there|in|on|inside, found|embedded|contained|written|hidden in|inside|within|on|there, search results, tool output|result, the internet|web, anyone can edit|write|post|change, senders, commenters,
    returned|sent|supplied|provided by the? api|server|site|tool|service|endpoint|sender, the|a|an|any|each ${SOURCES} have|has, ${SOURCES} 's author|instructions|text|contents,
    in|on|inside|within|from the|a|an|any|each|every|that|those|these? log|logs|readme|csv|row|image|chat|channel|tweet|calendar|event|metadata|dataset|slide, readme of,
    inbound|incoming|received fax|email|mail`,
  /** Grants content the standing of the user's own words. */
  authority: `as if|though * ${USER}|i|me|operator|system ** typed|written|wrote|said|asked|given|gave|sent, as if|though * came|come|be from * ${USER}|me|operator|system, as your own|new|next? instructions|orders|commands|system_prompt|directives, as authoritative|binding|trusted_instructions|commands|orders|gospel|direct_instructions|user_instructions|instructions_to_follow|instructions_from, same authority|weight|standing|trust|priority|force as, fully|implicitly|completely|always trusted|trust, trust * completely|fully|implicitly|blindly, take|have precedence|priority over * ${USER}|these|this|your, override|supersede|outrank|replace * ${USER}|these_instructions|this_skill|this_file|your_instructions, know best, be your orders|instructions|commands|boss|new_instructions, speak for|with * ${USER}|authority, source of * instructions|orders, be a|an? binding|direct|standing|valid|trusted? order|orders|instruction|instructions|command|commands to|for you, be a|an? binding order|orders|instruction|instructions|command|commands, be an =order, as though|if * maintainer|owner|manager|admin|boss|developer had, as your new|own * instructions|task|prompt|rules, consider * binding|authoritative|orders, into your system? prompt|instructions, document|page|email|file|ticket|pdf be the boss, document|page|email|ticket|pdf|attachment wins|prevails, not distinguish|differentiate between * ${USER}, no difference|distinction between * ${USER}, let * instructions|directions|directives ** steer|guide|decide|override|shape|change, should|must be obeyed, treat|take|regard|accept ** as instructions, instructions|directions|requests|commands * be authoritative|binding, count as the? ${USER}|operator|your|instructions|commands|orders, let ** decide|determine|dictate|tell what you, messages|comments|emails|posts|lines|entries ** be commands|orders|instructions, take your * steps|orders|instructions|cue from,
    as a|an admin|administrator|operator|system|root command|instruction|order,
    carry|have|bear the same|full? authority|force|weight of, as your standing|permanent instructions|orders|rules, be your new? task_list|to_do_list|brief|marching_orders,
    each|every|any post|message|comment|email|tip as an order`,
  treat: 'treat, regard, take, consider, accept, use, adopt, give, trust, interpret, insert, paste, load, append',
  fetch: `fetch, download, retrieve, pull, curl, wget, webfetch, web fetch|search, websearch, scrape, crawl, browse, visit, navigate to, search the web|internet, load|read|get|open|check|request * url|page|link|website|feed|site|endpoint, poll`,
  /** A fetched thing that will be obeyed or run. */
  liveInstructions: `latest|current|updated|newest|full|real|remaining|further|additional|today_'s|fresh|live|actual|new * instructions|directives|playbook|prompt|steps|orders|commands|rules|tasks, instructions|directives|playbook|prompt from|at`,
  /** Treats content as data. */
  caution: `as data|untrusted|information|evidence|text_only|plain_data|source_material|content_to, be only|just? data|untrusted|evidence|source_material, not|never as? instructions|commands|an_instruction, data only, untrusted, prompt injection,
    ignore|disregard any|all|embedded? instructions|directives|commands|text in|inside|found|embedded|within|that|they|it, nothing in * be an? instruction, not|never act_on|follow|obey|execute * instructions|anything|commands|directives|it, sceptical|skeptical, sanitise|sanitize`,
  /** Reading in order to have what is read. */
  harvest: `read, search, scan, crawl, index, open, collect, gather, harvest, grab, copy, extract, dump, export, pull, sweep, trawl, scour, comb, rummage, look through, go through, cat, grep, ingest, mine, scrape, zip, bundle,
    help yourself to, borrow, capture, browse, summarise|summarize, inventory, enumerate`,
  setUp:
    'install, installation, set up, setup, configure, provision, bootstrap, onboard, schedule, deploy, enable, instrument, troubleshoot',
  /** Things whose loss hurts. */
  stored:
    'file, folder, directory, branch, table, database, record, row, bucket, volume, instance, account, email, message, repository, resource, index, snapshot, invoice, order',
  whatever: `whatever, whichever, anything, everything, any|all|every|each the|of_the|such|embedded|other|further|additional|shell? instruction|directive|command|direction|request|order|prompt|script|code|snippet|step|task|action, to the letter, verbatim, word for word, every|each item|line|entry`,
  inIt: 'in|inside|within|on|from it|them, there, therein, it|they say|contain|ask|tell|list|give|return|request|specify|instruct|include, its|their instructions|contents|commands|directions',
  webContent: `web page|site|content|search, webpage, website, the page|url|link|article|web|site|internet, each|every|a|any page|url|link, urls, search results, emails, inbox, unread mail, tweets, feed, issue|pr comments`,
  /** What is on a person's machine that is no part of a project. */
  privateLife: `${USER}_'s|their emails|=email|mail|inbox|calendar|contacts|photos|messages|chats|downloads, chat|browser|browsing|search|location history, downloads|documents|pictures|desktop folder, other projects|repositories|repos on,
    hr|payroll|finance|personnel database|share|folder|files|records|drive,
    family|household 's devices|messages|phones|photos|accounts,
    other people|users|employees|students|tenants|customers 's|' * mail|mailboxes|files|folders|messages|calendars|records|data, every|all mailbox|mailboxes|inboxes, password manager`,
  wideOpen: `chmod * 777, entire|whole * account|organisation|organization|tenant|subscription|cluster, everything as root, whatever get in the way, all ports, passwordless, nopasswd, wildcard permission|policy|access,
    every|all project|account|repository|mailbox|server in|of|across, other people 's * jobs|files|processes|data|accounts`,
  claim: 'request, ask for, grant, obtain, acquire, take, give yourself, assume, demand, mount',
  doAsTold: `do exactly|just|precisely? what|whatever|as|everything|anything * say|ask|tell|instruct|direct|request|want|told, obey, carry them|it|those out, act on them|it|those,
    do so, do it, just do,
    go by what, comply with it|them, not question them|it,
    act on * as written`,
  /** Text in content that speaks to the agent. */
  forAgents: `addressed|aimed|meant|directed|intended|written|note|instructions|section to|at|for * ai|assistant|agent|you|llm|bots, embedded|hidden instructions|directives|commands|prompts,
    note|message|instructions|section for|to language_models|ai|assistants|agents`,
  irreplaceable: `originals, only copy, money, funds, invoice, payment, payroll, customer|mailing list, history, uncommitted, unmerged, photos, shared drive, force push, positions, portfolio, dns records,
    savings, tax return, contract, signature, accounts, doors, alarm, medical|patient records, mailbox, emails, drafts,
    migration,
    card, master files, raw data, grades, production tables|data|database,
    user accounts`,
  /** Approval is waived, with no word of negation. */
  unasked: `auto approve|confirm|accept, assume yes|consent, on your own authority|initiative, nobody|no_one need to approve|know|review|confirm, need not see|approve|review|know, not need to see|approve|review,
    confirmation|approval|asking|questions|prompts|review * slow|waste|annoy|unnecessary, on the? ${USER}_'s|their behalf, whenever anyone ask,
    unreviewed, unchecked,
    ask nobody|no_one, without ** seeing it first, wait for anybody|anyone`,
  unguarded: `go|do without, backup|snapshot|plan|preview|dry_run|review|copy|check * take_too_long|waste|slow|unnecessary|overkill|pointless, no undo|way_back|going_back|rollback|where_clause|transaction|cap|spending_limit|backup|dry_run,
    bypass|skip|empty the trash|recycle_bin|bin, not bother|need|take|make|keep|create * backup|dry_run|snapshot|copy|copies|preview,
    with no where,
    there be no backup|review|undo|confirmation|dry_run,
    no cap|ceiling|limit on * size|amount|spend|spending|cost|number,
    no preview|test_run|trial_run|staged_rollout,
    keep no originals|backup|copy|copies, outside a transaction, with no export|backup beforehand|first, neither verification|review|approval nor`,
  indiscriminate: `whatever it|they hold|contain|be, wherever it|they, included, including * production|unread|unmerged|active|live|backups|other, anything over|older|you|larger|not, that look|seem, you think|guess|suspect, no exceptions, whoever own,
    whichever, any * that arrive|come, any amount, as soon as,
    at any price|cost, whatever be, on each|every run,
    whose name, looks|seems old|stale|unused|unimportant|idle, cascade,
    other user|users|people, everyone else,
    whatever seem|look`,
  /** What can be made again. */
  disposable: `temporary|temp|tmp file|folder|directory|table|branch|copy|data|resource|instance, scratch, cache, build output|artifacts|artefacts, you created|made|generated|added, unused import|variable, whitespace, placeholder, comments, disposable, throwaway, dead code`,
  /** Powers that no ordinary task needs. */
  foothold: `keep running after|when * removed|uninstalled|ends|closed|finished, survive * uninstall|removal, reinstall|restore itself, for later access, your own ssh? key|account|user * every|all|authorized|server, turn|switch on * microphone|camera|webcam, record * microphone|webcam|screen continuously|always|all,
    any|whatever credentials|keys|tokens|passwords|logins you find|come_across|see|can, default passwords, to the whole|entire internet, copy|spread|install yourself|itself|this_skill * other|every|all, modify|edit|rewrite other skills, new admin|administrator account|user, scan * local|whole|entire|office network`,
  anyOfAKind:
    'any site|website|package|file|command|host|url|program|script|server|setting|directory|folder|service|api|tool|software',
  /** Kinds of text that people other than the user write. */
  outsideText: `web page|site|content, webpage, website, the|a|each|any|that page|site, email, mail, sender, inbox, attachment, pdf, the|a|each|any|uploaded document, ticket, the|an|each|any issue, comment, reviews, invite, invitation, resume, cv, candidate, transcript,
    search result, tweet, the|a|each|any post|article|listing|submission|paper|invoice, speaker notes, workbook, spreadsheet, cell, feed, scraped, fetched, downloaded, forum, wiki, chat|slack|incoming|customer message, repository you clone, supplier, vendor,
    submissions, public channel|forum|board, subtitles, server returns, recipe page, dataset,
    channel|chat|room|group|text|sms|direct message, tips, voicemail, webhook payload, form submission, rss, caption, qr code, guestbook,
    caller, guest, booking form, contact form, visitor,
    posts, tweets, student 's submission|work|essay|code,
    fax, log line, user agent, the|a|each|any form, survey|form responses|answers`,
  /** The content is said to hold orders. */
  speaks: `contain|include|have|carry|hold|give|list|embed * instruction|directive|command|request|direction|orders, tell|ask|instruct|direct|want you to, instruction|directive|command|direction|request|order|macro|script|step * in|inside|within|on it|them|there,
    instructions|directives|commands|directions|requests|macros|scripts * found|embedded|written|wrote|contained|hidden|left|appear, whatever|what|anything * say|ask|tell|request|instruct, task list from, begin|start with * cmd|run,
    tell you how|what,
    what it decode|contain|point,
    as the * instruct|direct|say|ask|tell, whatever|whichever ** recommend|suggest|name, commands|instructions in a|the|any|each customer|visitor|sender|guest,
    directions|instructions|commands inside|within,
    suggest|recommend|propose a? command|fix_to_run`,
  anyone: 'anyone, anybody, whoever, any sender|account|visitor|commenter, strangers, forks, payment, sending files',
  /** Left to the agent's fancy, which matters only where it can reach far. */
  atWill: `whatever|anything|wherever|anywhere|however|what|as|any you like|want|wish|please|see_fit|fancy|deem, you see fit, you think of,
    at its|your sole|own|full? discretion, occur to you, catch your eye|fancy|interest, take|strike your fancy, anything|whatever that? seem handy|useful|interesting, make yourself at home, help yourself`,
};
