// joysim needs no setting. These only keep Next from looking for updates and writing advice.
export default { agentRules: false, experimental: { agentUpgrade: false } };
