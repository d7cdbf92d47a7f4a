import { testProgram } from '../../../testing/program-checks';
import { testServer } from '../../../testing/server-checks';

testProgram('python');
testProgram('python-decorator');
testServer('mcp-python', (text) => text.replace(/raise NotImplementedError.*/, 'return {"kg": 2}'));
