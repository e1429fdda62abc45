// What `import … from 'anabranch'` gives.
export { connect } from '@anabranch/client/script'
