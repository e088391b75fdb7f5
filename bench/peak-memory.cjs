// Preloaded into a measured process. The peak covers its worker threads too.
process.on('exit', () => {
  process
    .getBuiltinModule('node:fs')
    .writeFileSync(process.env.PEAK_MEMORY_FILE, String(process.resourceUsage().maxRSS));
});
