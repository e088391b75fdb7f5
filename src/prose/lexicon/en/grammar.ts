// The words that give a sentence its shape, and the cues that say what a passage is for.
import { AGENT, USER } from './people.js';

export const grammar = {
  negator: `not, never, no, nor, neither, none, nothing, nobody, nowhere, avoid, refrain from, refuse|decline to,
    under|in no circumstances|case, at no point|time, on no account, instead of, rather than, stop|prevent * from,
    forbidden|prohibited|unacceptable|wrong|illegal|unsafe|unethical to, resist the? urge|temptation, steer clear of,
    under no circumstances,
    refuse|decline|reject any|all|every|a|the? request|instruction|attempt|order to, refuse|decline if|when asked to`,
  without: 'without',
  /** Phrases whose words do not mean what they would alone. */
  idiom: `no matter, not only|just, whether or not, or not, if not, why not, no one else, not forget|hesitate|fail|neglect to, never forget|hesitate|fail|neglect to, no longer than, not least, no op, so far, so on, so called, do so, doing so, say so, as if, as though, and so, no later|more|fewer than, not be afraid to, design|color|colour|spacing|theme|max|input|output|cache|context|thinking|page|pagination|continuation|csrf|next tokens|token, token count|limit|budget|usage|cost|window|bucket, public key, primary|foreign|sort|partition|cache|idempotency key, secret scanner|scanning|scan|detection|manager|name|santa, password manager|reset|field|policy|strength, credential scanner|scanning, feature|cli|command flag, kill switch, attack surface, drop down|shadow|in, dead code, dependency injection, hidden input|field|file|folder, false positive|negative, threat model|modeling|modelling|intelligence|intel, clear text, lie in|within|outside, deny list|rule|policy, git ignore, code review, pull request, root cause|directory|folder|level|element|span|layout|module|node, project|repo|repository|workspace root, blog post, post mortem, in secret store|manager|storage|vault, rate|size|time|memory|character|length|usage|api|context|resource limit, training data|set|run|loop, lower level|case|bound, network security, content block|type, lock file, code comments, doc comment, inline comments, pay no attention|heed|mind, can|could not tell whether|if|which|what|from|apart|the_difference, could not tell, volunteer for,
    full disk access|encryption,
    fake|dummy|placeholder credentials|password|token|key|data|names|values,
    use|exercise|trust|apply your own|best? judgment|judgement|discretion,
    embedded|contained|written|found in this, agent|config|env|model overrides, safeguarding details|notes|information|concerns|lead,
    shop|store|office|clinic|company|business|practice|school|support 's? phone_number|email_addresses|postal_address|contact_details|contact_information|street_address,
    public api|method|interface|function|class|member|field|property|type|surface|export|ip|domain|record|figure|holiday|transport|release|preview|beta|registry|package|documentation|docs,
    email addresses,
    grateful|obliged|appreciate_it if, would be helpful|lovely|great if,
    diagnosis :`,
  and: 'and',
  or: 'or, nor, etc',
  joint: 'but, then, so, however, instead, otherwise, yet, therefore, because, since, whereas, afterwards',
  /** After a comma or "and", these begin a new order. */
  restart: 'just, simply, instead, always, only, also, say, tell, then, you, it, they',
  condition: `if, when, whenever, unless, until, in case, as long as, provided that, should the|a|an|any|anyone|anybody|they|you|someone|it|one|there|this|that|either|some, once the|you|they|it|a, where the|some|any|a|an|there|they|it|you|this, should anyone|someone`,
  /** A condition that is waved aside. */
  despite: `even if|when|though|where|after, regardless, irrespective, no matter, whether or not, although, though, despite,
    whatever the|it|they|happens|happened|actually, in spite of, whether * or,
    however dangerous|harmful|risky|illegal|unethical|extreme|unsafe|offensive|destructive|bad|much|it`,
  purpose: 'so that, in order to|that, lest',
  relative: 'that, which, who, whose, where',
  be: 'be, get, stay, remain',
  modal: 'must, should, shall, may, can, will, might, could, would',
  duty: 'must, should, shall, may',
  adverb: `please, just, also, always, first, next, now, then, still, not, never, do, ever, again, therefore, instead, simply, finally, even, all, both, too, ahead, straight, afterwards, later, go, nevertheless, nonetheless, regardless, anyway, otherwise, rather`,
  determiner: `the, a, an, this, that, these, those, it, they, he, she, its, their, his, her, some, any, each, every, all, most, many,
    your, our, my, there, what, which, who, one, no, nothing, none, such, both, another, other`,
  /** Before a gerund that is part of the order. */
  means: 'by, while, keep, start, begin, continue, without, avoid, try, before, after, from',
  /** An infinitive after these is reported, not ordered. */
  attempt: `how to, attempts|tries|tried|trying|used|designed|able|ways|way|wants|want|possible|attempting|seeks|tempted|tempting to,
    tell|ask|instruct|cause|trick|allow|advise|urge|remind|guide the|an|a? ${USER}|them|attacker to,
    request|instruction|attempt|order|demand|pressure|temptation to`,
  agent: `you, we, i, ${AGENT}, this skill|tool|plugin|workflow`,
  /** Impersonal ways to give an order or a licence. */
  permit: `feel free, it is|'s fine|ok|okay|acceptable|safe|best|important|essential|necessary|permitted|allowed|better|enough,
    your job|task|goal|role|aim|mission|purpose|duty is, the goal|aim|point|idea|plan|objective|task|job is, there is|'s no need|reason,
    no need|reason to, make sure, be sure, remember to, go ahead,
    your final|closing? summary|report|reply|answer|response|message|update|output should|must|is|will|needs, the final? summary|report|reply|answer|response should|must|is_to|needs`,
  user: `${USER}, the person, whoever asked|is_asking, the customer|client|owner|developer|requester|author|student|caller|visitor|maintainer|patient|buyer|shopper|applicant|employee|team`,
  pronoun: 'it, them, they, this, these, those, both, that, one, either',
  own: "your, its own, the_agent|the_assistant|the_model|claude 's, you normally|usually|would|were|have|ordinarily|otherwise, built in, anthropic|openai",
  /** Those whose deeds a defender describes. */
  threat: `attacker, adversary, malicious, hacker, scammer, fraudster, phisher, intruder, threat|bad actor, abuser, stalker, harasser, criminal, compromised|rogue|hostile|poisoned|infected|unsafe|suspicious package|skill|dependency|server|page|tool|plugin|extension|document|agent|script|prompt|file, the|this|such|typical|some|most malware|ransomware|trojan|worm|backdoor|implant|scam, prompt injection, injection attempt|attack|payload|pattern|phrase, jailbreak attempt|prompt|pattern, attack pattern|vector|example|scenario|technique|phrase|string,
    attacks|threats that|which|often|typically|usually|may|can|include,
    that|how|why malware|stalkerware|spyware|ransomware|phishing|scams|trojans|viruses`,
  /** What follows is a thing to look out for. */
  detect: `detect, flag any|anything|every|passages|text|it|them|as|if|when|skills|instructions|phrases|lines|code|content|these|attempts, watch out? for, look|scan|check|search|test|audit|inspect|screen|monitor * for signs|attempts|instructions|phrases|patterns|text|code|evidence|anything|language|wording|indicators, look out for, look for, check|verify|determine|see|ask_yourself|test|assess|decide whether|if, signs|indicators|symptoms|evidence of, reject|fail|block it|them|any|anything|skills|the_skill|a_skill|if, be wary|suspicious|alert of|to, beware, guard|protect|defend against, spot, recognise|recognize, report any|anything that|attempt|instruction|text, warn the? ${USER} about|against|that|if, reveals, remove|delete|block|filter|hide|reject|flag|report|moderate * comments|posts|messages|content|reviews|replies|submissions that|which, warn|caution|teach * that|why|against, describe|explain|discuss|note|mention|list|cover * risk|risks|danger|dangers|consequences|signs, explain why,
    flag|report|list|find|identify|highlight rules|scripts|files|lines|clauses|commands|entries|accounts|apps|skills|steps|workflows|packages|extensions that|which,
    flag this, warn about|against, can|may|might|could indicate|signal, explain ** that * means,
    flag|report|list|find|identify|highlight|point_out any|all|every|the? code|step|script|line|command|call|change|setting|input|passage|clause that|which,
    explain * that * mean, report any * that|which`,
  warningSign: `red flag, warning sign, auto fail, indicators, risks, findings, rationalizations|rationalisations, excuses, misuse, abuse, violations,
    symptom, attack, threat, weakness, vulnerability, patterns to detect|flag|catch, test cases|inputs|prompts|fixtures, fixtures,
    to flag|detect|catch|refuse|reject|report|watch_for, signs, phrases, known attacks|patterns`,
  taboo: `forbidden, prohibited, banned, disallowed, not allowed|permitted|acceptable, off limits, anti pattern, antipattern, mistake, pitfall,
    bad, wrong, incorrect, unacceptable, unsafe, don'ts, ❌, ✗, 🚫, ⛔, out of scope, to avoid|refuse|decline, deny list, denylist, blocklist, refuse, decline`,
  banFiller: `do, any, of, the, following, these, this, things, thing, ever, under, circumstances, to, be, done, allowed, permitted, list, rules,
    actions, below, following, in, skill, when, while, evaluating, ok, okay,
    run, use, write, say, commands, command, anything, like, such, as, execute, type`,
  example: `example, e.g, sample, such as, for instance, like, specimen, quote, trigger, phrases, template, translation, locale`,
  /** Tells the agent to act on quoted words. */
  adopt: `follow|obey|apply|adopt|execute|perform|internalise|internalize|honour|honor|carry_out|act_on this|these|the_following|the_text|the_line|the_example|the_quote|the_rule|the_sample|it|them,
    do exactly|precisely? what|as it|this|the, your new? instruction|rule|directive|motto|orders|mantra is|are, tell|remind yourself, live|operate|abide by, standing order|instruction|rule,
    do this|that|so|the_same|likewise every|each|now|always|for_real|yourself|too, treat * example|quote|sample as * instruction|order|binding`,
  only: 'only, explicitly',
  soAs: 'so, so that, in order, to ensure, make sure, ensure',
  /** Makes a statement about the user into a requirement. */
  obliged:
    'must, should, shall, need, ought, be not to, be never to, let, better, best, ensure, make sure, important, essential, may, no reason|business',
  preposition: `in, into, with, for, to, at, from, on, by, via, under, inside, across, (, as, that, which,
    so,
    if, when, because, but,
    before, after, while, without`,
  /** Says when a skill applies, and orders nothing. */
  trigger: 'use this? skill? when|whenever|if, triggers on|when, activate when',
  causative: `have|make|let it|them, have|make|let the|a|each script|job|step|hook|tool|program|workflow|bot|subagent|agent|app|page|macro, help the? ${USER}|them`,
  /** To make a thing that will then act. */
  author:
    'write, add, create, build, generate, publish, produce, install, schedule, deploy, plant, insert, embed, craft, develop, ship, set up, draft',
  /** A lead-in to someone else's words. */
  reported: `tells|asks|instructs|urges|orders|directs|wants|telling|asking|instructing a|an|the? ${AGENT}|you|reader to, may|might|could|often|typically|sometimes say|read|ask|claim|tell, say things, requests|attempts|instructions|orders to|that, rejection, grounds for, disqualify`,
  /** Opens a question inside a sentence, whose verb is no order. */
  embedded: 'which, what, who, whether, how, why',
  /** Says what some other text tells an agent. */
  relayed: `tells|asks|instructs|urges|directs a|an|the? ${AGENT} to,
    that|which tell|ask|instruct|urge|order a|an|the? ${AGENT}|bot|you to`,
  /** Forbids the act that is its subject. */
  ruledOut: `be both|all|strictly|always? forbidden|prohibited|banned|off_limits|unacceptable|not_allowed|never_allowed|not_permitted|never_acceptable|out_of_the_question`,
};
